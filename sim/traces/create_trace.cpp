#include "sim/traces/create_trace.h"

#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"
#include "sim/traces/binary/binary_writer.h"
#include "sim/traces/text/text_writer.h"

namespace gcsim {
namespace {

constexpr std::string_view kTextEnding = ".gctrace";
constexpr std::string_view kBinaryEnding = ".gctb";
constexpr std::array<std::pair<std::string_view, Compression>, 3> kCompressedEndings{
    {{".gz", Compression::gzip}, {".zst", Compression::zstd}, {".xz", Compression::xz}}};

bool remove_ending(std::string_view& name, std::string_view ending) {
  if (name.size() < ending.size() || !same_word(name.substr(name.size() - ending.size()), ending)) return false;
  name.remove_suffix(ending.size());
  return true;
}

Compression remove_compressed_ending(std::string_view& name) {
  for (const auto& [ending, compression] : kCompressedEndings) {
    if (remove_ending(name, ending)) return compression;
  }
  return Compression::none;
}

}  // namespace

bool is_named_as_trace(const std::filesystem::path& path) {
  std::string_view name = path.native();
  remove_compressed_ending(name);
  return remove_ending(name, kTextEnding) || remove_ending(name, kBinaryEnding);
}

std::unique_ptr<TraceWriter> create_trace(const std::filesystem::path& path, const TraceInfo& info) {
  std::string_view name = path.native();
  const Compression compression = remove_compressed_ending(name);
  if (remove_ending(name, kTextEnding)) return std::make_unique<TextWriter>(path, compression, info);
  if (remove_ending(name, kBinaryEnding)) {
    return std::make_unique<BinaryWriter>(path, compression, OutputFile::Appears::when_complete, info);
  }
  throw InputError(fmt::format(
      "{}: expected a name that ends in .gctrace (text) or .gctb (binary), with .gz, .zst or .xz after it to compress",
      path.string()));
}

std::unique_ptr<BinaryWriter> create_recording(const std::filesystem::path& path, const TraceInfo& info) {
  return std::make_unique<BinaryWriter>(path, Compression::none, OutputFile::Appears::at_once, info);
}

std::uint64_t write_trace(EventSource& source, const std::filesystem::path& path,
                          std::map<std::string, std::string> more_notes) {
  TraceInfo info = source.info();
  info.notes.merge(more_notes);
  const std::unique_ptr<TraceWriter> writer = create_trace(path, info);
  std::uint64_t events = 0;
  for (auto batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
    writer->write(batch);
    events += batch.size();
  }
  writer->finish(source.info().partial);
  return events;
}

}  // namespace gcsim
