/** For a field that may also hold prose, such as `dc:identifier`. */
export const isWebAddress = (value: string): boolean => /^https?:\/\/\S+$/i.test(value);

/** For a field that is meant for an address, where a space is part of a file's name. */
export const startsAsWebAddress = (value: string): boolean => /^https?:\/\/\S/i.test(value);
