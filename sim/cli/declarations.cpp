#include "sim/cli/declarations.h"

namespace gcsim {
namespace {

class DeclarationList final : public Arguments {
 public:
  explicit DeclarationList(Declarations& declared) : declared_(declared) {}

  void operand(const std::string& name, ValueReader /*read*/, const std::string& help, Occurs occurs) override {
    declared_.operands.push_back({{}, name, help, occurs});
  }
  void option(const std::string& names, const std::string& value_name, ValueReader /*read*/, const std::string& help,
              Occurs occurs) override {
    declared_.options.push_back({split_at_commas(names), value_name, help, occurs});
  }
  void flag(const std::string& names, bool& /*target*/, const std::string& help) override {
    declared_.options.push_back({split_at_commas(names), "", help});
  }
  void jvm_options(std::vector<std::string>& /*target*/) override { declared_.takes_jvm_options = true; }
  void words_after_dashes(const std::string& name, std::vector<std::string>& /*target*/, const std::string& help,
                          Occurs occurs) override {
    declared_.words_after_dashes = {{}, name, help, occurs};
  }

 private:
  Declarations& declared_;
};

}  // namespace

Declarations declarations_of(const CommandInfo& command) {
  Declarations declared;
  DeclarationList list(declared);
  command.make()->declare(list);
  return declared;
}

}  // namespace gcsim
