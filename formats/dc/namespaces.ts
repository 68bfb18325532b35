export const OAI_DC = 'http://www.openarchives.org/OAI/2.0/oai_dc/';
export const DC_ELEMENTS = 'http://purl.org/dc/elements/1.1/';
