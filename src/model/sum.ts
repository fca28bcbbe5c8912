export const sumBy = <Item>(items: readonly Item[], amountOf: (item: Item) => number) =>
  items.reduce((total, item) => total + amountOf(item), 0);

export const sum = (numbers: readonly number[]) => numbers.reduce((total, one) => total + one, 0);
