#!/usr/bin/env bash
# A sidecar that a YAML library has loaded and saved again means the same.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

python3 -c 'import yaml' 2>/dev/null || skip 'PyYAML is not installed'

inlay convert - >awkward.yaml <<'END'
attributes: {"on": "1:30", "null": "", "=": "<<", "012": "2001-01-01"}
rules: [{callee: "*", root: "no", offset: unknown, inline: false}]
methods:
- {name: "06000004", token: 0x06000004, id: 0xffffffffffffffff, variant: "0x40", reason: "~", profile: 1}
- name: "café 😀 \\xff \\x0a\\x20"
  hash: 0x00000010
  profile: 2
  calls:
  - {name: "1e5", token: 0x06000008, offset: 10, calls: []}
  - {name: "A:B(int,int) # with 'quotes', \"more\": and  blanks, far more than fit on a line <Method> of eighty"}
profiles: {1: "0012", 2: ["a: b, and  more words than fit on one of these lines", ""]}
END
inlay convert "$SAMPLES/x6-current-policy-data.xml" -o sample.yaml

for script in awkward.yaml sample.yaml; do
    for saving in 'yaml.dump(d)' 'yaml.dump(d, default_flow_style=True, width=20)' \
        'yaml.dump(d, allow_unicode=True, explicit_start=True, indent=7, sort_keys=False)' \
        'yaml.dump(d, default_style="\"")' 'yaml.dump(d, canonical=True)' \
        'json.dumps(d, indent=1, ensure_ascii=False)'; do
        python3 -X utf8 -c "import json, sys, yaml; d = yaml.safe_load(sys.stdin); print($saving)" <$script >saved
        run 0 inlay convert saved -o -
        assert_same out $script
    done
done
