// Elements are built from text nodes only, as any text may be a stranger's.
export function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}
