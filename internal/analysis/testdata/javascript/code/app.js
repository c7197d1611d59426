const app = require("express")();
const ldap = require("ldapjs").createClient({});
const libxml = require("libxmljs2");
const serialize = require("node-serialize");
const vm = require("vm");
const xpath = require("xpath");
const yaml = require("js-yaml");

app.post("/import", (req, res) => {
  const { text } = req.body;
  vm.runInNewContext("result = " + text); // want code-injection
  vm.runInNewContext("result = text.length", { text });
  serialize.unserialize(text); // want unsafe-deserialization
  yaml.load(text);
  libxml.parseXml(text, { noent: true }); // want xxe
  libxml.parseXml(text);
  xpath.select(`//user[@name='${text}']`); // want xpath-injection
  ldap.search("o=shop", { filter: `(uid=${text})` }); // want ldap-injection
});
