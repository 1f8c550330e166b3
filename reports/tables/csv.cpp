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

// Takes lines apart, and hands their cells to the columns a block at a time.
class RowPacker {
 public:
  enum class Use : std::uint8_t { none, text, number };

  RowPacker(std::vector<Use> uses, std::span<PackedColumn> columns)
      : uses_(std::move(uses)), columns_(columns), codes_(columns.size() * kStride) {}

  // Returns the number of its cells, which must be the header's for the row to count. `line` must end with a comma.
  std::size_t add(std::string_view line) {
    const char* next = line.data();
    const char* const end = next + line.size();
    std::size_t count = 0;
    std::size_t kept = 0;
    for (const Use use : uses_) {
      if (next == end) return count;
      ++count;
      if (use == Use::none) {
        while (*next != ',') ++next;
      } else {
        codes_[kept * kStride + rows_] =
            *next == ',' ? PackedColumn::kEmpty : take_cell(next, end, use, columns_[kept]);
        ++kept;
      }
      ++next;
    }
    if (++rows_ == PackedColumn::kBlockRows) flush();
    return count + static_cast<std::size_t>(std::count(next, end, ','));
  }

  void flush() {
    for (std::size_t i = 0; i < columns_.size() && rows_ > 0; ++i) columns_[i].add_block({&codes_[i * kStride], rows_});
    rows_ = 0;
  }

 private:
  // At a power of two, all the cells of a row would fall in one set of the cache.
  static constexpr std::size_t kStride = PackedColumn::kBlockRows + 8;

  static PackedColumn::Code take_cell(const char*& next, const char* end, Use use, PackedColumn& column) {
    const char* const start = next;
    if (use == Use::number) {
      std::uint64_t number = 0;
      const char* after = start;
      for (; *after >= '0' && *after <= '9'; ++after) number = 10 * number + static_cast<unsigned>(*after - '0');
      next = after;
      if (*after == ',' && after - start <= PackedColumn::kMostDigits) return PackedColumn::code_of_number(number);
    }
    next = std::find(next, end, ',');
    return column.code_of_text({start, next});
  }

  std::vector<Use> uses_;
  std::span<PackedColumn> columns_;
  std::vector<PackedColumn::Code> codes_;  // By column, of the rows that are in no block yet.
  std::size_t rows_ = 0;
};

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
  // from_chars takes "-inf" and "-nan" for numbers, but a spreadsheet takes them for formulas.
  const bool is_number = std::isfinite(to_number<double>(cell).value_or(NAN));
  return cell.find_first_of("=+-@") == 0 && !is_number ? '\'' + cell : cell;
}

CsvFile::CsvFile(const std::filesystem::path& path, const CsvPart& part, std::span<const std::string> numeric)
    : name_(path) {
  const std::optional<std::uint64_t> run = part.run;
  CsvBookmark start;
  CsvBookmark& bookmark = part.bookmark != nullptr ? *part.bookmark : start;
  std::ifstream file(name_, std::ios::binary);
  std::string line;
  if (!std::getline(file, line)) throw InputError(name_ + ": missing or empty; expected a table that gcsim wrote");
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  using Use = RowPacker::Use;
  std::vector<Use> uses;
  for_each_cell(line, [&](std::string_view name) {
    const bool is_kept = part.columns.empty() || std::ranges::count(part.columns, name) > 0;
    uses.push_back(!is_kept ? Use::none : std::ranges::count(numeric, name) > 0 ? Use::number : Use::text);
    if (is_kept) columns_.emplace_back(name);
  });
  cells_.resize(columns_.size());
  RowPacker packer(uses, cells_);
  if (bookmark.bytes > 0) file.seekg(static_cast<std::streamoff>(bookmark.bytes), std::ios::cur);
  for (std::size_t bytes = 0; std::getline(file, line); bookmark = {bookmark.bytes + bytes, bookmark.line + 1}) {
    bytes = line.size() + 1;
    if (line.ends_with('\r')) line.pop_back();
    if (line.empty()) continue;
    if (run) {
      // Rows stand in the order of their runs.
      const std::optional<std::uint64_t> own =
          to_number<std::uint64_t>(std::string_view(line).substr(0, line.find(',')));
      if (own > run) break;
      if (own < run) continue;
    }
    if (const std::size_t count = packer.add(line += ','); count != uses.size()) {
      throw InputError(fmt::format("{}:{}: expected {} cells, not {}", name_, bookmark.line, uses.size(), count));
    }
    ++rows_;
  }
  packer.flush();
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

std::string_view CsvFile::text(std::size_t row, std::size_t column) const {
  const PackedColumn::Code code = cells_[column].code(row);
  if (PackedColumn::number_of(code)) throw std::logic_error(columns_[column] + " is kept as numbers");
  return cells_[column].text_of(code);
}

double CsvFile::number(std::size_t row, std::size_t column) const {
  if (const auto whole = PackedColumn::number_of(cells_[column].code(row))) return static_cast<double>(*whole);
  const std::string_view cell = text(row, column);
  if (const auto value = to_number<double>(cell)) return *value;
  throw InputError(fmt::format("{}: {}: expected a number, not {:.60}", name_, columns_[column], cell));
}

std::uint64_t CsvFile::whole(std::size_t row, std::size_t column) const {
  if (const auto number = PackedColumn::number_of(cells_[column].code(row))) return *number;
  const std::string_view cell = text(row, column);
  if (const auto value = to_number<std::uint64_t>(cell)) return *value;
  throw InputError(fmt::format("{}: {}: expected a whole number, not {:.60}", name_, columns_[column], cell));
}

}  // namespace gcsim
