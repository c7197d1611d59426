export default function handler(incoming, outgoing) {
  outgoing.send(`<p>${incoming.query.name}</p>`); // want xss
  outgoing.json({ name: incoming.query.name });
}
