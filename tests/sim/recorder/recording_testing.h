#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include "sim/recorder/recording.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/open_trace.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {

// Runs the built program on a real JVM: that of the build, or of the JDK that the variable GCSIM_TEST_JDK names.
class RecordingTest : public testing::Test {
 protected:
  static constexpr std::uint64_t kTableBytes = 4016;
  static constexpr std::uint64_t kEntryBytes = 2680;
  static constexpr std::uint64_t kGarbageBytes = 2024;

  void SetUp() override {
    if (std::string_view(GCSIM_JDK).empty()) GTEST_SKIP() << "there is no JDK 11 or later here to record";
  }

  static std::string java() {
    const char* const chosen = std::getenv("GCSIM_TEST_JDK");
    return fmt::format("'{}/bin/java'", chosen != nullptr ? chosen : GCSIM_JDK);
  }

  // Of Probe.java.
  CommandResult record(const std::string& probe_arguments, std::string_view options = "-o t.gctb",
                       std::string_view jvm_options = "") const {
    return record_class("Probe " + probe_arguments, options, jvm_options);
  }

  CommandResult record_class(std::string_view class_and_arguments, std::string_view options = "-o t.gctb",
                             std::string_view jvm_options = "") const {
    write_file("in", "!");
    const std::string command = fmt::format("{} record {} -- {} {} -cp '{}' {} <in >out 2>err", gcsim_, options, java(),
                                            jvm_options, GCSIM_PROBE_CLASSES, class_and_arguments);
    const int status = std::system(command.c_str());
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read_file("out"), read_file("err")};
  }

  void read_trace(const std::string& name = "t.gctb") {
    const auto source = open_trace(name);
    events_ = read_all(*source);
    info_ = source->info();
  }

  // Of the arrays that take so many bytes under the default layout.
  [[nodiscard]] std::vector<std::uint64_t> ids_of_size(std::uint64_t bytes) const {
    std::vector<std::uint64_t> ids;
    for (const Event& event : events_) {
      if (event.kind == EventKind::array && allocated_by(event, {}) == Bytes{bytes}) ids.push_back(event.subject);
    }
    return ids;
  }

  [[nodiscard]] std::size_t count(EventKind kind) const { return std::ranges::count(events_, kind, &Event::kind); }

  Workspace workspace_;
  std::string gcsim_ = "'" GCSIM_PROGRAM "'";  // As a shell starts it.
  std::vector<Event> events_;
  TraceInfo info_;
};

}  // namespace gcsim
