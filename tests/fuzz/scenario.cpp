// A scenario, through the plan of its study and into the start of its workload.

#include <algorithm>
#include <array>
#include <set>

#include <nlohmann/json.hpp>

#include "model/config/flag_table.h"
#include "sim/scenario/examples.h"
#include "sim/studies/compare/comparison.h"
#include "sim/studies/sweep/plan.h"
#include "sim/workloads/generator.h"
#include "sim/workloads/vocabulary.h"
#include "tests/fuzz/bounded_run.h"
#include "tests/fuzz/target.h"

namespace gcsim::fuzz {
namespace {

// More would be merely long.
constexpr std::size_t kMostRuns = 24;
constexpr double kMostPhases = 10'000;

constexpr std::array kUnits{"", "k", "m", "g", "t", "ps", "ns", "us", "ms", "s", "h", "%", "m/s", "/h"};

struct Vocabulary {
  std::vector<const json::Form*> objects;
  std::vector<std::string> words;
};

void collect(const json::Form& form, std::set<const json::Form*>& seen, Vocabulary& found) {
  if (!seen.insert(&form).second) return;
  if (!form.keys.empty()) found.objects.push_back(&form);
  found.words.insert(found.words.end(), form.choices.begin(), form.choices.end());
  for (const json::KeyForm& key : form.keys) {
    found.words.push_back(key.name);
    collect(key.form->resolved(), seen, found);
  }
  for (const json::FormPtr& part : form.parts) collect(part->resolved(), seen, found);
}

const Vocabulary& vocabulary() {
  static const Vocabulary all = [] {
    Vocabulary found{.words = {"forever", "phase", "options", "Xmx", "workload.", "machine.", "costs."}};
    std::set<const json::Form*> seen;
    collect(*scenario_type().form, seen, found);
    return found;
  }();
  return all;
}

// A value that has the form's shape, whatever its sense.
Json random_value(const json::Form& form, Mutations& mutations) {
  using Shape = json::Form::Shape;
  const auto part = [&] { return random_value(mutations.one_of(form.parts)->resolved(), mutations); };
  switch (form.shape) {
    case Shape::boolean: return mutations.below(2) == 0;
    case Shape::whole_number: return Json::parse(mutations.number());
    case Shape::number: return Json::parse(mutations.number() + mutations.one_of(std::array{"", ".5", "e-3", "e-320"}));
    case Shape::text: return mutations.one_of(form.choices.empty() ? vocabulary().words : form.choices);
    case Shape::list: return Json::array({part()});
    case Shape::dictionary: return Json::object({{mutations.one_of(vocabulary().words), part()}});
    case Shape::alternatives: return part();
    case Shape::object: {
      Json object = Json::object();
      for (const json::KeyForm& key : form.keys) {
        if (key.required || mutations.below(form.keys.size()) == 0) {
          object[key.name] = random_value(key.form->resolved(), mutations);
        }
      }
      return object;
    }
    default: return mutations.number() + mutations.one_of(kUnits);
  }
}

void list_containers(Json& value, std::vector<Json*>& found) {
  if (!value.is_structured()) return;
  found.push_back(&value);
  for (Json& part : value) list_containers(part, found);
}

// Sets a key that goes with those that the object has.
void set_key(Json& object, Mutations& mutations) {
  std::vector<const json::Form*> forms = vocabulary().objects;
  for (const auto& item : object.items()) {
    std::erase_if(forms, [&](const json::Form* form) {
      return std::ranges::count(form->keys, item.key(), &json::KeyForm::name) == 0;
    });
  }
  if (forms.empty()) {
    object[std::string(mutations.one_of(flag_table()).name)] = Json::array({mutations.number()});
  } else {
    const json::KeyForm& key = mutations.one_of(mutations.one_of(forms)->keys);
    object[key.name] = random_value(key.form->resolved(), mutations);
  }
}

void change_document(Json& document, Mutations& mutations) {
  std::vector<Json*> containers;
  list_containers(document, containers);
  Json& chosen = *mutations.one_of(containers);
  if (!chosen.empty() && mutations.below(4) == 0) {
    chosen.erase(std::next(chosen.begin(), static_cast<std::ptrdiff_t>(mutations.below(chosen.size()))));
  } else if (chosen.is_object()) {
    set_key(chosen, mutations);
  } else {
    chosen.push_back(Json(chosen.empty() || mutations.below(4) == 0 ? *mutations.one_of(containers) : chosen.front()));
  }
}

std::size_t count_runs(const Scenario& scenario) {
  std::size_t runs = scenario.replications;
  for (const Axis& axis : scenario.sweep) runs *= axis.points.size();
  return runs;
}

}  // namespace

void try_input(std::string_view input) {
  // No name of a file may lead anywhere: none is absolute, and the others start in a folder that is not there.
  for (const std::string_view absolute : {R"("/)", R"(\/)", R"(\u002)"}) {
    if (input.find(absolute) != std::string_view::npos) return;
  }
  ScenarioFile file = ScenarioFile::parse(input, "no-such-folder/input.json");
  if (count_runs(file.read()) > kMostRuns) return;
  const StudyDesign design = input.size() % 8 == 0 ? design_comparison(file) : design_without_comparison();
  const Plan plan = make_plan(file, design);

  const JvmConfig& config = *plan.settings[input.size() % plan.settings.size()].config;
  const auto described = file.root().member("workload");  // A scenario that sweeps it may have none.
  if (!described || plan.scenario.workload.is_trace() || !BoundedRun::can_run(config)) return;
  const auto workload = generated_workload_type().read(*described);
  if (expected_totals(workload->program).thread_phases > kMostPhases) return;
  run_own_program(*generate(workload, plan.scenario.seed), config);
}

void mutate(std::string& input, Mutations& mutations) {
  Json document = Json::parse(input, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (!document.is_object() || mutations.below(3) == 0) return mutations.change_text(input);
  change_document(document, mutations);
  input = document.dump();
}

void add_seeds(std::vector<std::string>& seeds) {
  for (const Example& example : examples()) seeds.emplace_back(example.text);
}

std::vector<std::string> words() { return vocabulary().words; }

}  // namespace gcsim::fuzz
