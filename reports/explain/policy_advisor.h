#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace gcsim {

struct ExplainedRun;

// Adds to an explanation what it takes a replay of the collector's policy to know. This one adds nothing. Collections
// are given by their index in the run, and advice in sentences.
class PolicyAdvisor {
 public:
  struct Alternatives {
    std::vector<std::string> remedies;
    std::string caveat{};  // On all of them, and on what would not have helped.
  };

  virtual ~PolicyAdvisor() = default;

  // Lines on how the operands of its rule came about.
  [[nodiscard]] virtual std::string describe_operands(const ExplainedRun& /*run*/, std::size_t /*collection*/) const {
    return "";
  }
  // Settings of the policy under which it would have decided otherwise.
  [[nodiscard]] virtual Alternatives alternatives_at(const ExplainedRun& /*run*/, std::size_t /*collection*/) const {
    return {};
  }

  // On so many full collections that the policy forced though there was room: what that is called,
  [[nodiscard]] virtual std::vector<std::string> diagnose_forced(const ExplainedRun& /*run*/,
                                                                 std::size_t /*count*/) const {
    return {};
  }
  // and the settings that would have avoided most of them, or that none would.
  [[nodiscard]] virtual std::vector<std::string> advise_on_forced(const ExplainedRun& /*run*/,
                                                                  std::span<const std::size_t> /*forced*/) const {
    return {};
  }
  // Where what is alive fills the old generation, whatever the policy does.
  [[nodiscard]] virtual std::vector<std::string> advise_on_overfull(const ExplainedRun& /*run*/) const { return {}; }
};

}  // namespace gcsim
