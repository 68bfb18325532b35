// An ESLint rule: a folder imports only the folders that `eslint.config.js` lists for it.
// `no-restricted-imports` cannot say this. It matches the text of a path, in which `../curation/`
// may be a subfolder or the top-level folder, and it does not see `import()`.
import { dirname, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

const foldersOf = (file) => relative(ROOT, file).split(sep);

export const layers = {
  meta: { type: 'problem', schema: [{ type: 'object' }] },
  create(context) {
    const [{ values, types }] = context.options;
    const [top, below] = foldersOf(context.filename);
    const row = `${top}/${below}` in values ? `${top}/${below}` : top;

    function check(node, isType) {
      const path = node.source?.value;
      if (typeof path !== 'string' || !path.startsWith('.')) return;
      const [target] = foldersOf(resolve(dirname(context.filename), path));
      if (target === top || values[row].includes(target)) return;
      const hasTypes = types[row]?.includes(target);
      if (isType && hasTypes) return;
      const message = hasTypes
        ? `${row}/ may import only types from ${target}/.`
        : `${row}/ may not import ${target}/. It may import: ${values[row].join(', ') || 'nothing'}.`;
      context.report({ node: node.source, message });
    }

    return {
      ImportDeclaration: (node) => check(node, node.importKind === 'type'),
      ExportNamedDeclaration: (node) => check(node, node.exportKind === 'type'),
      ExportAllDeclaration: (node) => check(node, node.exportKind === 'type'),
      ImportExpression: (node) => check(node, false),
      TSImportType: (node) => check(node, true),
    };
  },
};
