// The standard library's declaration does not state that every group has at least one item.
interface MapConstructor {
  groupBy<Key, Item>(items: Iterable<Item>, getKey: (item: Item, index: number) => Key): Map<Key, [Item, ...Item[]]>;
}
