globalThis.myModel = {
  encode: (texts) => texts.map((text) => [1, text.length]),
  reply: () => "",
};
