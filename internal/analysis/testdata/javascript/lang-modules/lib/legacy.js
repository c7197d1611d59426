const Legacy = module.exports;

require("./mixin")(Legacy);
