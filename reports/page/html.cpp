#include "reports/page/html.h"

#include <algorithm>
#include <span>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {
namespace {

constexpr std::size_t kMostRows = 300;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
body { margin: 0 auto; padding: 2rem 1.25rem 4rem; max-width: 76rem; background: #fff; color: #1a1f26;
       font: 1rem/1.5 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.5rem 0 0.75rem; font-size: 1.25rem; }
p { max-width: 50rem; margin: 0.5rem 0; }
a { color: #0b5fa5; }
.aside, figcaption, .files { color: #4d5763; font-size: 0.9rem; }
.lead { display: flex; flex-wrap: wrap; gap: 1.5rem 3rem; align-items: start; margin-top: 1.5rem; }
.lead > * { flex: 1 1 22rem; min-width: 0; margin-bottom: 0; }
#finding strong { display: block; margin-bottom: 0.75rem; padding-left: 0.9rem; border-left: 4px solid #e06c10;
                  font-size: 1.2rem; font-weight: 600; line-height: 1.35; }
#finding p { margin: 0 0 0.75rem; }
.warning { padding: 0.6rem 1rem; background: #f8c995; }
#caveats { margin-top: 1rem; }
#caveats h2 { margin: 0; font-size: 1rem; }
#caveats ul { margin: 0.25rem 0 0; padding-left: 1.25rem; }
.figures { columns: 22rem 2; column-gap: 3rem; margin-top: 2.5rem; }
figure { margin: 0 0 2.25rem; max-width: 28rem; break-inside: avoid; }
figure svg { display: block; width: 100%; margin-bottom: 0.4rem; }
figcaption b { color: #1a1f26; }
.scroll { max-height: 56rem; overflow: auto; }
table { border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums;
        border-top: 2px solid; border-bottom: 2px solid; }
th, td { padding: 0.2rem 0.55rem; text-align: right; }
th { position: sticky; top: 0; vertical-align: bottom; background: #fff; box-shadow: inset 0 -1px; }
.label { text-align: left; max-width: 20em; }
td:not(.label) { white-space: nowrap; }
td span { color: #4d5763; }
tbody tr:nth-child(even) { background: #f4f6f8; }
pre { padding: 0.6rem 1rem; background: #f4f6f8; white-space: pre-wrap; }
@media print, (max-width: 40rem) { .scroll { max-height: none; } }
</style>
)";

std::string escaped(std::string_view text) {
  std::string html = absl::StrReplaceAll(
      std::string(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
  std::ranges::replace_if(
      html, [](unsigned char c) { return c < ' '; }, ' ');
  return html;
}

// gnuplot gives every file the same IDs, and titles that a browser would show as tooltips. Its own text cannot be
// mistaken for a user's, in which it has escaped each "<".
std::string inline_svg(const DrawnFigure& figure) {
  std::string svg;
  std::string_view rest = figure.svg;
  rest.remove_prefix(std::min(rest.find("<svg"), rest.size()));
  for (std::size_t start = 0; (start = rest.find('<')) != std::string_view::npos;) {
    const std::string_view end_mark = rest.substr(start).starts_with("<title>") ? "</title>" : ">";
    const std::size_t end = rest.find(end_mark, start);
    if (end == std::string_view::npos) break;
    svg += rest.substr(0, start);
    if (end_mark == ">") {
      const std::string prefix = figure.name + '-';
      svg += absl::StrReplaceAll(std::string(rest.substr(start, end + 1 - start)),
                                 {{"<svg", fmt::format(R"(<svg role="img" aria-label="{}")", escaped(figure.title))},
                                  {" id=\"", " id=\"" + prefix},
                                  {" id='", " id='" + prefix},
                                  {"href='#", "href='#" + prefix},
                                  {"url(#", "url(#" + prefix}});
    }
    rest.remove_prefix(end + end_mark.size());
  }
  return svg;
}

std::string figure_html(const DrawnFigure& figure) {
  return fmt::format(
      "<figure id=\"{0}\">\n{1}\n<figcaption><b>{2}.</b> {3} <a href=\"{4}/{0}.pdf\">PDF</a> · "
      "<a href=\"{4}/{0}.gp\">script</a> · <a href=\"{4}/{0}.dat\">data</a></figcaption>\n</figure>\n",
      figure.name, inline_svg(figure), escaped(figure.title), escaped(figure.caption), kFiguresFolder);
}

std::string caveats_html(std::span<const std::string> caveats) {
  if (caveats.empty()) return "";
  std::string html = "<section id=\"caveats\" class=\"warning\">\n<h2>Caveats</h2>\n<ul>\n";
  for (const std::string& caveat : caveats) html += fmt::format("<li>{}</li>\n", escaped(caveat));
  return html + "</ul>\n</section>\n";
}

// The first sentence is the headline.
std::string finding_html(std::span<const std::string> paragraphs) {
  std::string html = "<section id=\"finding\">\n";
  for (const std::string& paragraph : paragraphs) {
    const std::string_view text = paragraph;
    const std::size_t cut = &paragraph == paragraphs.data() ? std::min(text.find(". "), text.size() - 1) + 1 : 0;
    html += fmt::format("<p>{}{}</p>\n", cut == 0 ? "" : "<strong>" + escaped(text.substr(0, cut)) + "</strong>",
                        escaped(text.substr(cut)));
  }
  return html + "</section>\n";
}

std::string table_html(const DisplayTable& table) {
  const auto alignment = [&](std::size_t column) { return column < table.label_columns ? " class=\"label\"" : ""; };
  const std::string cut = table.note_on_cut(kMostRows);
  const std::string caption = table.caption + (cut.empty() ? "" : " " + cut);
  std::string html = fmt::format(
      "<h2>{0}</h2>\n<p class=\"aside\">{1} <a href=\"{2}/{3}.tex\">LaTeX</a> · <a href=\"{4}\">CSV</a></p>\n"
      "<div class=\"scroll\" tabindex=\"0\"><table id=\"{3}-table\">\n<thead><tr>",
      table.title, escaped(caption), kLatexFolder, table.name, table.source);
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    html += fmt::format("<th{}>{}</th>", alignment(i), escaped(table.headings[i]));
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const auto& cells : std::span(table.rows).first(std::min(table.rows.size(), kMostRows))) {
    html += "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      html += fmt::format("<td{}>{}{}</td>", alignment(i), cells[i].text.empty() ? "–" : escaped(cells[i].text),
                          cells[i].margin.empty() ? "" : fmt::format(" <span>± {}</span>", cells[i].margin));
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string origin_html(const ReportContents& contents) {
  std::string html = fmt::format("<h2>Accuracy</h2>\n<p>{}</p>\n<h2>Origin</h2>\n", escaped(contents.accuracy));
  if (!contents.command.empty()) {
    html += fmt::format("<p>Made by gcsim {}, with:</p>\n<pre>{}</pre>\n", escaped(contents.version),
                        escaped(contents.command));
  }
  std::vector<std::string> links;
  links.reserve(contents.files.size());
  for (const std::string& file : contents.files) links.push_back(fmt::format("<a href=\"{0}\">{0}</a>", escaped(file)));
  return html + fmt::format("<p class=\"files\">Beside this page: {}</p>\n", fmt::join(links, " · "));
}

}  // namespace

std::string html_page(const ReportContents& contents) {
  std::string html(kHead);
  html += fmt::format("<title>{0} · gcsim</title>\n</head>\n<body>\n<main>\n<h1>{0}</h1>\n", escaped(contents.title));
  if (!contents.description.empty()) {
    html += fmt::format("<p id=\"description\" class=\"aside\">{}</p>\n", escaped(contents.description));
  }
  html += fmt::format("<p id=\"source\">{}</p>\n{}", escaped(contents.source), caveats_html(contents.caveats));
  if (contents.warning) html += fmt::format("<p class=\"warning\">Warning: {}</p>\n", escaped(*contents.warning));
  html += fmt::format("<div class=\"lead\">\n{}{}</div>\n", finding_html(contents.findings),
                      contents.figures.empty() ? "" : figure_html(contents.figures.front()));
  // The first table sums the study up. The others are for looking things up.
  const std::span<const DisplayTable> tables = contents.tables;
  if (!tables.empty()) html += table_html(tables.front());
  html += "<div class=\"figures\">\n";
  for (std::size_t i = 1; i < contents.figures.size(); ++i) html += figure_html(contents.figures[i]);
  html += "</div>\n";
  if (!contents.absent_figures.empty()) html += fmt::format("<p>{}</p>\n", escaped(contents.absent_figures));
  for (std::size_t i = 1; i < tables.size(); ++i) html += table_html(tables[i]);
  return html + origin_html(contents) + "</main>\n</body>\n</html>\n";
}

}  // namespace gcsim
