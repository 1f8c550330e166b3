#pragma once

// What a file of options says, whatever its language. Nothing in it has been carried out yet.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/options/base/word.h"

namespace gcsim {

struct LineRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

struct Arm {
  enum class When : std::uint8_t {
    test_holds,
    test_fails,
    subject_matches,  // The test is the subject of a `case`, and then its patterns.
    otherwise,
    never_known,
  };

  When when = When::otherwise;
  std::vector<Word> test;
  LineRange lines;
  std::size_t branch = 0;
  bool is_written = true;  // Otherwise it is the way round an `if` that has no `else`.
};

struct Branch {
  enum class Kind : std::uint8_t { condition, containers };

  Kind kind = Kind::condition;
  std::size_t outer_arm = 0;
  std::vector<std::size_t> arms;
};

struct Statement {
  enum class Kind : std::uint8_t {
    command,
    set,
    append,
    set_if_unset,
    unset,
    export_variable,
    image,       // Or any other name of a JDK.
    limit,       // `name` is as container_limits.h has it.
    unfollowed,  // A jump, or a branch in another language. `name` says which.
    caveat,      // `name` is the sentence.
    // The variables that are set between these two are for one command, as in `A=1 tool`.
    begin_prefix,
    end_prefix,
  };

  Kind kind = Kind::command;
  std::string name;  // Of the variable.
  std::vector<Word> words;
  std::uint64_t line = 0;
  std::size_t arm = 0;
  bool is_local = false;     // A shell keeps this variable from its commands unless it is exported.
  bool may_repeat = false;   // The same name elsewhere in the file may be for another program.
  bool runs_last = false;    // It gets all the file's variables, wherever it stands.
  std::string_view not_run;  // Why it takes no part in starting the JVM, if so. Goes on from an option.

  [[nodiscard]] bool assigns() const { return kind == Kind::set || kind == Kind::append || kind == Kind::set_if_unset; }
};

struct Function {
  std::string name;
  LineRange lines;
};

struct Script {
  std::string file;
  std::vector<Statement> statements;
  std::vector<Branch> branches;
  std::vector<Arm> arms{Arm{}};                   // The first is the file itself.
  std::vector<Function> functions;                // In order, and without those inside others.
  std::map<std::size_t, std::size_t> containers;  // Their branch, by the arm that they are in.
  bool ignores_case = false;                      // Of the names of variables, as on Windows.
  bool has_unread_outline = false;

  std::size_t add_branch(Branch::Kind kind, std::size_t outer_arm) {
    branches.push_back({kind, outer_arm});
    return branches.size() - 1;
  }

  std::size_t add_arm(const Arm& arm) {
    branches[arm.branch].arms.push_back(arms.size());
    arms.push_back(arm);
    return arms.size() - 1;
  }

  std::size_t add_container(LineRange lines, std::size_t outer_arm) {
    if (!containers.contains(outer_arm)) containers[outer_arm] = add_branch(Branch::Kind::containers, outer_arm);
    return add_arm({Arm::When::never_known, {}, lines, containers[outer_arm]});
  }
};

}  // namespace gcsim
