#include "reports/tables/csv.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/text_file.h"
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

std::string_view CsvRow::text(std::size_t column) const {
  const std::size_t cell = index_ * table_->columns_.size() + column;
  return std::string_view(table_->cells_).substr(table_->ends_[cell], table_->ends_[cell + 1] - table_->ends_[cell]);
}

std::string_view CsvRow::text(std::string_view column) const { return text(table_->index_of(column)); }

std::string_view CsvRow::text_or(std::string_view column, std::string_view otherwise) const {
  return table_->has(column) && !text(column).empty() ? text(column) : otherwise;
}

std::optional<double> CsvRow::number(std::size_t column) const {
  const std::string_view cell = text(column);
  const std::optional<double> value = to_number<double>(cell);
  if (value || cell.empty()) return value;
  throw InputError(fmt::format("{}: {}: expected a number, not {:.60}", table_->name_, table_->columns_[column], cell));
}

std::optional<double> CsvRow::number(std::string_view column) const { return number(table_->index_of(column)); }

std::optional<double> CsvRow::number_if_any(std::string_view column) const {
  return table_->has(column) ? number(column) : std::nullopt;
}

std::uint64_t CsvRow::whole(std::string_view column) const {
  const std::string_view cell = text(column);
  if (const auto value = to_number<std::uint64_t>(cell); value || cell.empty()) return value.value_or(0);
  throw InputError(fmt::format("{}: {}: expected a whole number, not {:.60}", table_->name_, column, cell));
}

CsvTable::CsvTable(const std::filesystem::path& path, std::optional<std::uint64_t> run) : name_(path) {
  Bookmark start;
  read(run, {}, start);
}

CsvTable::CsvTable(const std::filesystem::path& path, std::uint64_t run, std::span<const std::string_view> only,
                   Bookmark& bookmark)
    : name_(path) {
  read(run, only, bookmark);
}

void CsvTable::read(std::optional<std::uint64_t> run, std::span<const std::string_view> only, Bookmark& bookmark) {
  std::ifstream file(name_, std::ios::binary);
  std::string line;
  if (!std::getline(file, line)) throw InputError(name_ + ": missing or empty; expected a table that gcsim wrote");
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  std::vector<char> is_kept;
  for_each_cell(line, [&](std::string_view name) {
    if (!is_kept.emplace_back(only.empty() || std::ranges::count(only, name) > 0)) return;
    indices_.emplace(name, columns_.size());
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
    rows_.emplace_back(*this, rows_.size());
  }
  if (file.bad()) throw std::runtime_error(name_ + ": cannot be read");
}

std::size_t CsvTable::index_of(std::string_view column) const {
  const auto found = indices_.find(column);
  if (found == indices_.end()) throw InputError(fmt::format("{}: the column {} is missing", name_, column));
  return found->second;
}

}  // namespace gcsim
