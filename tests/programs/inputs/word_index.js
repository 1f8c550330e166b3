// Indexes made-up documents by word, keeps only the latest ones, and answers queries.
var seed = 1;
function random(limit) {
  seed = seed * 48271 % 2147483647;
  return seed % limit;
}

function word() {
  return 'w' + random(1 + random(6000)).toString(36);
}

var index = {}, latest = [], hits = 0;
for (var id = 0; id < 2700; id++) {
  var words = [];
  for (var n = 20 + random(40); n > 0; n--) words.push(word());
  var doc = JSON.parse(JSON.stringify({id: id, text: words.join(' ')}));
  doc.words = doc.text.split(/\s+/);
  doc.words.forEach(function (w) { (index[w] || (index[w] = [])).push({doc: doc.id, weight: w.length}); });
  latest.push(doc);
  if (latest.length > 300) {
    latest.shift().words.forEach(function (w) {
      index[w].shift();
      if (index[w].length === 0) delete index[w];
    });
  }
  hits += (index[word()] || []).filter(function (posting) { return posting.doc % 2 === 0; }).length;
}
print(hits);
