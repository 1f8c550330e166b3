#include "reports/page/latex.h"

#include <algorithm>
#include <span>
#include <string_view>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/text/readable.h"

namespace gcsim {
namespace {

// A float cannot run over a page.
constexpr std::size_t kMostLatexRows = 45;

constexpr std::string_view kPreamble = R"(% Run `pdflatex report` in this folder.
\documentclass[twocolumn]{article}
\usepackage[margin=0.75in]{geometry}
\usepackage{booktabs}
\usepackage{graphicx}
\makeatletter
\ifdefined\pdfsuppresswarningpagegroup\pdfsuppresswarningpagegroup=1 \fi
% pdflatex would stop at a character that its fonts lack.
\def\UTFviii@undefined@err#1{?}
\def\UTFviii@invalid@err#1{?}
\def\UTFviii@malformed@err#1{?}
\def\TextSymbolUnavailable#1{?}
\makeatother
\newsavebox{\content}
\newcommand{\shrinktofit}[1]{\sbox{\content}{#1}%
  \ifdim\wd\content>\linewidth\resizebox{\linewidth}{!}{\usebox{\content}}\else\usebox{\content}\fi}
\extrafloats{40}
\sloppy
\author{}
\date{}
)";

// Prints as this text, in any font encoding and with no package. Beside the characters that are special, braces keep a
// row from beginning with an argument of the \\ before it, and break up ligatures.
std::string latex_text(std::string_view text) {
  std::string latex = absl::StrReplaceAll(std::string(text), {{"\\", "\\textbackslash{}"},
                                                              {"{", "\\{"},
                                                              {"}", "\\}"},
                                                              {"$", "\\$"},
                                                              {"&", "\\&"},
                                                              {"#", "\\#"},
                                                              {"%", "\\%"},
                                                              {"_", "\\_"},
                                                              {"^", "\\textasciicircum{}"},
                                                              {"~", "\\textasciitilde{}"},
                                                              {"<", "\\textless{}"},
                                                              {">", "\\textgreater{}"},
                                                              {"|", "\\textbar{}"},
                                                              {"`", "\\textasciigrave{}"},
                                                              {"\"", "\\texttt{\\char34}"},
                                                              {"[", "{[}"},
                                                              {"]", "{]}"},
                                                              {"*", "{*}"},
                                                              {"±", "$\\pm$"},
                                                              {"--", "-{}-{}"},
                                                              {"''", "'{}'{}"}});
  std::ranges::replace_if(
      latex, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return latex;
}

std::string cell_text(const DisplayCell& cell, bool is_number) {
  if (cell.text.empty()) return "--";
  const bool negative = is_number && cell.text.starts_with('-');
  return (negative ? "$-$" + latex_text(cell.text.substr(1)) : latex_text(cell.text)) +
         (cell.margin.empty() ? "" : " $\\pm$ " + cell.margin);
}

std::string caveats_latex(std::span<const std::string> caveats) {
  if (caveats.empty()) return "";
  std::string latex = "\n\\subsection*{Caveats}\n\\begin{itemize}\n";
  for (const std::string& caveat : caveats) {
    // A long path would run off the column.
    latex += fmt::format("\\item {}\n", absl::StrReplaceAll(latex_text(caveat), {{"/", "/\\allowbreak{}"}}));
  }
  return latex + "\\end{itemize}\n\\subsection*{Findings}\n";
}

}  // namespace

std::string latex_tabular(const DisplayTable& table) {
  std::vector<std::string> cells(table.headings.size());
  std::ranges::transform(table.headings, cells.begin(), latex_text);
  std::string latex = fmt::format(
      "% Needs \\usepackage{{booktabs}}. {}\n\\begin{{tabular}}{{@{{}}{}{}@{{}}}}\n\\toprule\n{} \\\\\n\\midrule\n",
      latex_text(table.caption), std::string(table.label_columns, 'l'),
      std::string(cells.size() - table.label_columns, 'r'), fmt::join(cells, " & "));
  for (const auto& row : std::span(table.rows).first(std::min(table.rows.size(), kMostLatexRows))) {
    for (std::size_t i = 0; i < row.size(); ++i) cells[i] = cell_text(row[i], i >= table.label_columns);
    latex += fmt::format("{} \\\\\n", fmt::join(cells, " & "));
  }
  latex += "\\bottomrule\n";
  // Inside the tabular, since a paper gives it a caption of its own.
  for (const std::string& note : {table.note_on_cut(kMostLatexRows), table.origin}) {
    constexpr std::size_t kLineLength = 80;  // A cell is not broken, and a longer one would widen the table.
    for (const std::string& line :
         std::vector<std::string>(absl::StrSplit(wrapped(note, "", kLineLength), '\n', absl::SkipEmpty()))) {
      latex +=
          fmt::format("\\multicolumn{{{}}}{{@{{}}l@{{}}}}{{\\footnotesize {}}} \\\\\n", cells.size(), latex_text(line));
    }
  }
  return latex + "\\end{tabular}%\n";
}

std::string latex_document(const ReportContents& contents) {
  std::string latex(kPreamble);
  latex += fmt::format("\\title{{{}}}\n\\begin{{document}}\n\\maketitle\n", latex_text(contents.title));
  if (!contents.description.empty()) latex += fmt::format("\n\\emph{{{}}}\n", latex_text(contents.description));
  latex += fmt::format("\n{}\n{}", latex_text(contents.source), caveats_latex(contents.caveats));
  for (const std::string& paragraph : contents.findings) latex += fmt::format("\n{}\n", latex_text(paragraph));
  latex += fmt::format("\n{}\n", latex_text(contents.accuracy));
  if (!contents.absent_figures.empty()) latex += fmt::format("\n{}\n", latex_text(contents.absent_figures));
  if (contents.warning) latex += fmt::format("\n\\textbf{{Warning:}} {}\n", latex_text(*contents.warning));
  for (const DrawnFigure& figure : contents.figures) {
    latex += fmt::format(
        "\n\\begin{{figure}}[htbp]\n\\includegraphics[width=\\linewidth,height=0.85\\textheight,keepaspectratio]"
        "{{../{}/{}.pdf}}\n\\caption{{{}. {}}}\n\\end{{figure}}\n",
        kFiguresFolder, figure.name, latex_text(figure.title), latex_text(figure.caption));
  }
  for (const DisplayTable& table : contents.tables) {
    latex += fmt::format(
        "\n\\begin{{table*}}[tp]\n\\centering\\small\n\\caption{{{}. {}}}\\smallskip\n"
        "\\shrinktofit{{\\input{{{}.tex}}}}\n\\end{{table*}}\n",
        table.title, latex_text(table.caption), table.name);
  }
  return latex + "\n\\end{document}\n";
}

}  // namespace gcsim
