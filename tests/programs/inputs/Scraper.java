import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Parses the pages of one made-up site after another, and holds each site until it has its links. Usage: Scraper SITES */
public final class Scraper {
    static String page(Random random) {
        StringBuilder html = new StringBuilder("<html><head><title>Catalogue</title></head><body><ul>");
        for (int item = 0; item < 12; item++) {
            html.append("<li class=part><a href='/part/").append(random.nextInt(5000)).append("'>part</a><p>");
            for (int word = 0; word < 80; word++) {
                html.append("word").append(random.nextInt(30000)).append(' ');
            }
        }
        return html.toString();
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long characters = 0;
        for (int site = Integer.parseInt(args[0]); site > 0; site--) {
            List<Document> pages = new ArrayList<>();
            for (int n = 10 + random.nextInt(1 + random.nextInt(700)); n > 0; n--) {
                pages.add(Jsoup.parse(page(random)));
            }
            for (Document page : pages) {
                for (Element link : page.select("li.part > a")) {
                    characters += link.attr("href").length() + link.parent().text().length();
                }
            }
        }
        System.out.println(characters);
    }
}
