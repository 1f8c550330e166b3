#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {

// Writes burst.gctrace: short-lived objects, then `kept_kb` that stay, then short-lived ones again. On the heap of
// `write_scenario`, which weights lock into full collections depends on how much is kept.
void write_burst_trace(unsigned kept_kb = 5400);

// Writes s.json: that trace on a small fixed heap, with these further keys.
void write_scenario(const std::string& keys = "", const std::string& collector = "-XX:+UseSerialGC");

// Runs the command with --no-report, and fails the test unless it succeeds.
CommandResult succeed(std::vector<std::string> arguments);

// The tables and the log of a results folder, by name.
std::map<std::string, std::string> tables_in(const std::filesystem::path& folder);

std::vector<std::string> column_of(const std::filesystem::path& table, std::string_view column);

}  // namespace gcsim
