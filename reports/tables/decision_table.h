#pragma once

#include <string>

#include "model/events/records.h"
#include "reports/tables/stored_table.h"

namespace gcsim {

// The columns that collections and cycles have alike.
template <class Row>
class DecisionTable : public Table<Row> {
 protected:
  using Table<Row>::Table;

  Column<Row, Rule> add_rule() {
    const auto get = [](const Row& row) { return row.reason.rule; };
    return this->add("reason", get, "The [rule](#rules) that started it.", InLog::always);
  }

  Column<Row, OperandsOf> add_operands() {
    const auto get = [](const Row& row) { return OperandsOf{row.reason}; };
    return this->add("reason_operands", get, "The values that the rule compared, as `name=value;name=value`.",
                     InLog::always);
  }

  template <ReferenceKind Kind>
  Column<Row, std::uint64_t> add_discovered() {
    const auto get = [](const Row& row) { return row.references.discovered[static_cast<std::size_t>(Kind)]; };
    const std::string kind(gcsim::name_of(Kind));
    return this->add(kind + "_discovered", get,
                     "The length of the list of " + kind + " references before processing; not the number cleared.");
  }

  Column<Row, Duration> add_reference_processing() {
    const auto get = [](const Row& row) { return row.references.duration(); };
    return this->add("reference_processing", get, "The part of the pause that processed references.", InLog::always);
  }
};

}  // namespace gcsim
