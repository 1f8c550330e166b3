#include "reports/tables/csv.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/byte_order_mark.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

template <class Take>
void for_each_cell(std::string_view line, Take take) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] != ',') continue;
    take(line.substr(start, i - start));
    start = i + 1;
  }
}

std::optional<double> share_in(std::string_view text) {
  double percent = 0;
  if (!text.ends_with('%') || !absl::SimpleAtod(std::string(text.substr(0, text.size() - 1)), &percent)) {
    return std::nullopt;
  }
  return std::isfinite(percent) ? std::optional{percent / 100} : std::nullopt;
}

}  // namespace

std::string as_cell_text(std::string_view text) {
  // To 15 digits, which hides the rounding of the division.
  if (const std::optional<double> share = share_in(text)) return fmt::format("{:.15g}", *share);
  constexpr std::string_view kTroublesome = ",\"{}\\#";
  constexpr std::string_view kStandIns = ";'()/_";
  std::string cell;
  for (const char c : absl::StrReplaceAll(std::string(text), {{"%", "pct"}})) {
    const std::size_t index = kTroublesome.find(c);
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    cell += is_control ? ' ' : index == std::string_view::npos ? c : kStandIns[index];
  }
  cell.erase(0, cell.find_first_not_of(' '));
  return cell.find_first_of("=+-@") == 0 && !to_number<double>(cell) ? '\'' + cell : cell;
}

CsvFile::CsvFile(const std::filesystem::path& path, const CsvPart& part) : name_(path) {
  const std::optional<std::uint64_t> run = part.run;
  CsvBookmark start;
  CsvBookmark& bookmark = part.bookmark != nullptr ? *part.bookmark : start;
  std::ifstream file(name_, std::ios::binary);
  std::string line;
  if (!std::getline(file, line)) throw InputError(name_ + ": missing or empty; expected a table that gcsim wrote");
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  std::vector<char> is_kept;
  for_each_cell(line, [&](std::string_view name) {
    if (is_kept.emplace_back(part.columns.empty() || std::ranges::count(part.columns, name) > 0))
      columns_.emplace_back(name);
  });
  if (bookmark.bytes > 0) file.seekg(static_cast<std::streamoff>(bookmark.bytes), std::ios::cur);
  for (; std::getline(file, line); bookmark = {bookmark.bytes + line.size() + 1, bookmark.line + 1}) {
    if (line.empty() || line == "\r") continue;
    if (run) {
      // Rows stand in the order of their runs.
      const std::optional<std::uint64_t> own =
          to_number<std::uint64_t>(std::string_view(line).substr(0, line.find(',')));
      if (own > run) break;
      if (own < run) continue;
    }
    std::size_t count = 0;
    for_each_cell(line, [&](std::string_view cell) {
      if (++count > is_kept.size() || is_kept[count - 1] == 0) return;
      cells_ += cell;
      ends_.push_back(cells_.size());
    });
    if (count != is_kept.size()) {
      throw InputError(fmt::format("{}:{}: expected {} cells, not {}", name_, bookmark.line, is_kept.size(), count));
    }
    ++rows_;
  }
  if (file.bad()) throw std::runtime_error(name_ + ": cannot be read");
}

std::optional<std::size_t> CsvFile::find(std::string_view column) const {
  const auto found = std::ranges::find(columns_, column);
  if (found == columns_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns_.begin());
}

std::size_t CsvFile::index_of(std::string_view column) const {
  if (const std::optional<std::size_t> index = find(column)) return *index;
  throw InputError(fmt::format("{}: the column {} is missing", name_, column));
}

double CsvFile::number(std::size_t row, std::size_t column) const {
  const std::string_view cell = text(row, column);
  if (const auto value = to_number<double>(cell)) return *value;
  throw InputError(fmt::format("{}: {}: expected a number, not {:.60}", name_, columns_[column], cell));
}

std::uint64_t CsvFile::whole(std::size_t row, std::size_t column) const {
  const std::string_view cell = text(row, column);
  if (const auto value = to_number<std::uint64_t>(cell)) return *value;
  throw InputError(fmt::format("{}: {}: expected a whole number, not {:.60}", name_, columns_[column], cell));
}

}  // namespace gcsim
