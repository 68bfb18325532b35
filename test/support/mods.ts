export const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
export const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';

export const mods = (inner) =>
  `<mods xmlns="http://www.loc.gov/mods/v3" xmlns:xlink="http://www.w3.org/1999/xlink">${inner}</mods>`;

/** A title, and the same word as the record's identifier. */
export const titled = (key) =>
  `<titleInfo><title>${key}</title></titleInfo><recordInfo><recordIdentifier>${key}</recordIdentifier></recordInfo>`;
