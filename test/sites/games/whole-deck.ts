export const wholeDeck = {
  style: { fromBack: false },
  *play(table) {
    table.dealt = table.stock.splice(0);
    table.view = () => ({ deck: table.dealt });
    yield {};
  },
};
