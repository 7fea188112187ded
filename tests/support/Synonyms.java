import java.nio.file.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.util.CharsRef;

/** Loads a synonyms file as an index would, and then prints each mapping with its terms whole. */
class Synonyms {
    public static void main(String[] paths) throws Exception {
        Path path = Path.of(paths[0]);
        Analyzer standard = new StandardAnalyzer();
        SolrSynonymParser strict = new SolrSynonymParser(true, true, standard);
        strict.parse(Files.newBufferedReader(path));
        strict.build();
        new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keep) {
                System.out.println(from + "\t" + to);
            }
        }.parse(Files.newBufferedReader(path));
    }
}
