export const sumOver = <Item>(items: readonly Item[], term: (item: Item) => number) =>
  items.reduce((sum, item) => sum + term(item), 0);
