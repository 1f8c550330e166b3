import java.util.Random;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Three threads index made-up articles in the heap, and search them meanwhile. Usage: Search ARTICLES_FOR_EACH */
public final class Search {
    static String words(Random random, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append('w').append(Integer.toString(random.nextInt(1 + random.nextInt(30000)), 36)).append(' ');
        }
        return text.toString();
    }

    public static void main(String[] args) throws Exception {
        StandardAnalyzer analyzer = new StandardAnalyzer();
        try (IndexWriter index = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(analyzer));
             SearcherManager searchers = new SearcherManager(index, null)) {
            Workers.run(3, worker -> {
                Random random = new Random(worker);
                QueryParser parser = new QueryParser("body", analyzer);
                for (int n = 0; n < Integer.parseInt(args[0]); n++) {
                    String id = worker + "-" + n % 1800;
                    Document article = new Document();
                    article.add(new StringField("id", id, Field.Store.YES));
                    article.add(new TextField("body", words(random, 60), Field.Store.YES));
                    index.updateDocument(new Term("id", id), article);
                    if (n % 600 == 0) {
                        searchers.maybeRefresh();
                    }
                    if (n % 8 == 0) {
                        IndexSearcher searcher = searchers.acquire();
                        for (ScoreDoc hit : searcher.search(parser.parse(words(random, 3)), 2).scoreDocs) {
                            searcher.doc(hit.doc);
                        }
                        searchers.release(searcher);
                    }
                }
            });
        }
    }
}
