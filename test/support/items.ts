import { bufferOf } from '../../model/record.js';

/** Items whose renderings are plain buffers, so that those of different stores can be compared. */
export const expanded = (items) =>
  items.map(({ rendering, ...item }) => ({
    ...item,
    rendering: rendering && { ...rendering, containers: bufferOf(rendering.containers) },
  }));
