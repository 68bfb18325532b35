"""Streams a LIDO file with lxml and extracts the fields that Sheaf maps. Prints how many of each.

One filtered walk over each record: several times faster than a find() or an XPath for each field.
"""
import json
import sys
from collections import Counter

from lxml import etree

NS = "{http://www.lido-schema.org}"
LANG = "{http://www.w3.org/XML/1998/namespace}lang"
TYPE = NS + "type"


def qualified(table):
    return {NS + name: field for name, field in table.items()}


# Elements whose name alone tells the field.
LEAVES = qualified({
    "lidoRecID": "identifiers", "recordID": "identifiers", "objectPublishedID": "identifiers",
    "workID": "inventoryNumbers", "descriptiveNoteValue": "abstracts", "displayDate": "dates",
    "earliestDate": "earliest", "latestDate": "latest", "measurementType": "measurementTypes",
    "measurementUnit": "measurementUnits", "measurementValue": "measurements",
    "recordInfoLink": "links", "linkResource": "media", "creditLine": "credits",
    "inscriptionTranscription": "inscriptions", "displayObject": "relations",
})
# The parent tells the field of a term, a conceptID or an appellationValue.
PARENTS = qualified({
    "titleSet": "titles", "nameActorSet": "actors", "namePlaceSet": "places",
    "legalBodyName": "institutions", "eventName": "eventNames", "objectWorkType": "types",
    "classification": "classifications", "eventType": "eventTypes", "roleActor": "roles",
    "termMaterialsTech": "materials", "subjectConcept": "subjects", "culture": "cultures",
    "periodName": "periods", "rightsType": "rights",
})
BLOCKS = {NS + "descriptiveMetadata", NS + "administrativeMetadata"}
CONCEPT = NS + "conceptID"
WANTED = [*LEAVES, *BLOCKS, CONCEPT, NS + "term", NS + "appellationValue"]


def extract(record):
    fields = {}
    language = None
    for element in record.iter(*WANTED):
        tag = element.tag
        if tag in BLOCKS:
            language = element.get(LANG)
            continue
        field = LEAVES.get(tag) or PARENTS.get(element.getparent().tag)
        text = element.text
        if field and text:
            if tag == CONCEPT:
                field += "Uris"
            value = (" ".join(text.split()), element.get(LANG, language), element.get(TYPE))
            fields.setdefault(field, []).append(value)
    return fields


counts = Counter()
for _, record in etree.iterparse(sys.argv[1], tag=NS + "lido", resolve_entities=False):
    counts["records"] += 1
    for field, values in extract(record).items():
        counts[field] += len(values)
    record.clear()
    while record.getprevious() is not None:
        del record.getparent()[0]
print(json.dumps(counts))
