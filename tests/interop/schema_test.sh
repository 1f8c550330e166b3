#!/usr/bin/env bash
# A JSON Schema validator takes the schema, accepts every bundled scenario, and rejects what gcsim rejects.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

/usr/bin/python3 -c 'import jsonschema' 2>/dev/null || skip "jsonschema is not installed"
enter_workspace
trap 'rm -rf "$work"' EXIT
"$gcsim" schema >schema.json
/usr/bin/python3 - study.json "$here"/../../scenarios/*.json <<'END'
import json
import re
import sys
from jsonschema import Draft7Validator
schema = json.load(open("schema.json"))
Draft7Validator.check_schema(schema)
validator = Draft7Validator(schema)
for name in sys.argv[1:]:
    scenario = json.loads(re.sub(r'("(?:\\.|[^"\\])*")|//.*', r"\1", open(name).read()))
    validator.validate(scenario)
    for fault in {"jdk": 99}, {"flag": []}, {"machine": {"memory": True}}, {"workload": {"trace": 5}}:
        assert not validator.is_valid({**scenario, **fault}), (name, fault)
END
