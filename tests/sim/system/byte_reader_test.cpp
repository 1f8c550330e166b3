#include "sim/system/byte_reader.h"

#include <map>

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include "model/base/input_error.h"
#include "sim/system/byte_writer.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

std::string text_of(ByteReader& bytes) {
  bytes.begin_text();
  while (bytes.grow()) {
  }
  return std::string(bytes.window());
}

// The text of a file with these bytes, or the error.
std::string outcome_of(const std::string& file) {
  write_file("f", file);
  try {
    ByteReader bytes("f");
    return text_of(bytes);
  } catch (const InputError& error) {
    return std::string("error: ") + error.what();
  }
}

std::string packed(const std::string& text, Compression compression) {
  ByteWriter writer("packed", compression, OutputFile::Appears::when_complete);
  writer.write(text);
  writer.complete();
  return read_file("packed");
}

std::string zipped(const Files& files) {
  archive* const zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_filename(zip, "zipped");
  for (const auto& [name, content] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_write_header(zip, entry);
    archive_write_data(zip, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return read_file("zipped");
}

std::string numbered_lines(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += "line " + std::to_string(i * 7919 % 10007) + '\n';
  return text;
}

class Unpacking : public testing::TestWithParam<Compression> {
  Workspace workspace_;
};

TEST_P(Unpacking, ReadsFilesThatWereJoinedAsOne) {
  const std::string text = numbered_lines(50'000);
  EXPECT_EQ(outcome_of(packed(text, GetParam()) + packed("end\n", GetParam())), text + "end\n");
}

TEST_P(Unpacking, RefusesWhatFollowsTheArchiveIfItIsNone) {
  const std::string first = packed("one\n", GetParam());
  EXPECT_THAT(outcome_of(first + "text that was appended\n"),
              HasSubstr("f: the compressed data is cut short or damaged"));
  EXPECT_THAT(outcome_of(first + 'x' + first.substr(1)), HasSubstr("damaged"));
}

TEST_P(Unpacking, NoFlippedBitGivesAnotherText) {
  constexpr std::size_t kMagic = 6;  // Without it the file is not compressed, and its reader refuses it.
  const std::string text = numbered_lines(60);
  const std::string whole = packed(text, GetParam());
  for (std::size_t at = kMagic; at < whole.size(); ++at) {
    std::string file = whole;
    file[at] = static_cast<char>(file[at] ^ (1 << at % 8));
    EXPECT_THAT(outcome_of(file), testing::AnyOf(text, HasSubstr("damaged"))) << at;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Unpacking, testing::Values(Compression::gzip, Compression::zstd, Compression::xz));

TEST(ByteReader, AllowsZerosAfterGzipData) {
  const Workspace workspace;
  EXPECT_EQ(outcome_of(packed("one\n", Compression::gzip) + std::string(500, '\0')), "one\n");
}

TEST(ByteReader, ReadsTheOnlyFileOfAZipFile) {
  const Workspace workspace;
  const std::string text = numbered_lines(50'000);
  EXPECT_EQ(outcome_of(zipped({{"logs/", ""}, {"logs/a", text}, {"__MACOSX/logs/._a", "junk"}})), text);
  EXPECT_THAT(outcome_of(zipped({{"a", "1"}, {"b", "2"}})), HasSubstr("holds several files"));
  EXPECT_THAT(outcome_of(zipped({{"a", text}}).substr(0, 9000)), HasSubstr("damaged"));
}

TEST(ByteReader, TellsAZippedFolderFromAFileWhateverItsName) {
  const Workspace workspace;
  std::string zip = zipped({{"gr\u00F6\u00DFe/", ""}, {"gr\u00F6\u00DFe/a", "one\n"}});
  // Bit 11 of a header's flags says that its name is in UTF-8.
  for (const auto& [header, high_flags] : {std::pair{"PK\3\4", 7U}, std::pair{"PK\1\2", 9U}}) {
    for (auto at = zip.find(header); at != std::string::npos; at = zip.find(header, at + 1)) zip[at + high_flags] |= 8;
  }
  EXPECT_EQ(outcome_of(zip), "one\n");
}

TEST(ByteReader, VisitsEachFileOfAZipFileUnpacked) {
  const Workspace workspace;
  write_file("z", zipped({{"a", "one\n"}, {"b.gz", packed("two\n", Compression::gzip)}, {"c", ""}}));
  Files found;
  ByteReader::for_each_file("z", [&](ByteReader& bytes) { found[bytes.name()] = text_of(bytes); });
  EXPECT_EQ(found, (Files{{"z:a", "one\n"}, {"z:b.gz", "two\n"}, {"z:c", ""}}));
}

TEST(ByteReader, DecodesUtf16OfEitherOrderByItsMark) {
  const Workspace workspace;
  std::string text;
  std::u16string wide = u"\uFEFF";
  for (int i = 0; i < 50'000; ++i) {
    text += "\u00E9\U0001F600\n\n";
    wide += u"\u00E9\U0001F600\n\n";
  }
  std::string little;
  std::string big;
  for (const char16_t unit : wide) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  EXPECT_TRUE(outcome_of(little) == text);
  EXPECT_TRUE(outcome_of(packed(big, Compression::zstd)) == text);
  EXPECT_THAT(outcome_of(little + 'x'), HasSubstr("cut within a character"));
  EXPECT_THAT(outcome_of(std::string("\xFF\xFE\0\0a\0\0\0b\0\0\0", 12)), HasSubstr("UTF-32"));
}

}  // namespace
}  // namespace gcsim
