"""Random calls of old releases, written in the many ways that people write them."""

import json
from random import Random
from typing import Any

from support import migrations as m
from support.workspace import SOURCE

GA, BETA = ("", m.PRIVATE, m.UPDATE), (m.BETA, m.BETA_PRIVATE)
STD = GA + BETA
STARTS = ("8.1.0", "9.4.0", "13.1.0", "14.0.1", "17.3.0", "20.0.0", "25.0.0", "32.0.4", "34.0.0")
POOL_KEYS = {
    "machine_type": ["e2-small"],
    "node_metadata": ["EXPOSE", "UNSPECIFIED"],
    "auto_upgrade": [True, False],
    "max_count": [3],
}

# An input, the variants and major releases that have it, and some values.
INPUTS: list[tuple[str, tuple[str, ...], range, list[Any]]] = [
    ("regional", STD, range(6, 45), [True, False]),
    ("kubernetes_version", STD, range(6, 45), ["1.27", "latest"]),
    ("release_channel", BETA, range(6, 45), [None, "STABLE", "UNSPECIFIED"]),
    ("network_policy", STD, range(6, 45), [True, False]),
    ("skip_provisioners", STD, range(6, 26), [True]),
    ("registry_project_id", STD, range(6, 14), ["", "images"]),
    ("node_metadata", BETA, range(6, 45), ["EXPOSE", "GKE_METADATA_SERVER"]),
    ("enable_private_nodes", (m.PRIVATE, m.BETA_PRIVATE), range(6, 45), [True, False]),
    ("istio", BETA, range(6, 43), [True, False]),
    (m.POLICIES, BETA, range(7, 10), [[], [{"enabled": True}]]),
    ("cluster_autoscaling", BETA, range(8, 16), [m.LIMITS | m.PROFILE]),
    ("cluster_autoscaling", GA, range(16, 25), [m.LIMITS_16]),
    ("maintenance_exclusions", BETA, range(14, 22), [[], [m.WINDOW, m.WINDOW | {"name": "x"}]]),
    (m.PROMETHEUS, GA, range(25, 45), [True, False]),
    (m.RELAY_MODE, STD, range(30, 33), [None, "DISABLED", "INTERNAL_VPC_LB"]),
    ("cluster_dns_scope", STD, range(25, 45), ["CLUSTER_SCOPE"]),
]


class Writer:
    """Writes values as expressions, moving some into locals and leaving comments about."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.locals: list[str] = []
        self.comments: list[str] = []

    def comment(self) -> str:
        if self.random.random() > 0.15:
            return ""
        self.comments.append(f"{self.random.choice(['#', '//'])} note {len(self.comments)}.")
        return f" {self.comments[-1]}"

    def local(self, text: str) -> str:
        self.locals.append(f"  v{len(self.locals)} = {text}\n")
        return f"local.v{len(self.locals) - 1}"

    def brackets(self, pair: str, items: list[str]) -> str:
        if self.random.random() < 0.4:
            return pair[0] + ", ".join(items) + pair[1]
        comma = "," if pair == "[]" or self.random.random() < 0.3 else ""
        lines = "".join(f"{item}{comma}{self.comment()}\n" for item in items)
        return f"{pair[0]}\n{lines}{pair[1]}"

    def literal(self, value: Any) -> str:
        if isinstance(value, list):
            return self.brackets("[]", [self.expression(item) for item in value])
        if isinstance(value, dict):
            form = self.random.choice(["{} = {}", "{} = {}", '"{}" : {}'])
            return self.brackets(
                "{}", [form.format(k, self.expression(v)) for k, v in value.items()]
            )
        return json.dumps(value)

    def expression(self, value: Any) -> str:
        text = self.literal(value)
        forms = ["({})", "true ? {} : null"]
        if isinstance(value, list):
            forms += ["concat({}, [])", "[for each in {} : each]"]
        elif isinstance(value, dict):
            forms += ["merge({}, {{}})", "merge({{}}, {})"]
        dice = self.random.random()
        if dice < 0.25:
            return self.local(text)
        return self.random.choice(forms).format(text) if dice < 0.4 else text

    def pools(self, keys: list[str]) -> list[dict[str, Any]]:
        pick = self.random
        return [
            {"name": f"p{i}"} | {key: pick.choice(POOL_KEYS[key]) for key in pick.sample(keys, 2)}
            for i in range(pick.randint(1, 3))
        ]

    def call(self, label: str) -> str:
        variant, start = self.random.choice(STD), self.random.choice(STARTS)
        major = int(start.split(".")[0])
        values = dict.fromkeys(("project_id", "name", "network", "subnetwork"), "demo")
        values |= {"ip_range_pods": "p", "ip_range_services": "s", "zones": ["us-central1-a"]}
        for name, variants, majors, choices in INPUTS:
            if variant in variants and major in majors and self.random.random() < 0.5:
                values[name] = self.random.choice(choices)
        if self.random.random() < 0.8:
            unread = {"node_metadata"} if variant in GA and major < 12 else set()
            values["node_pools"] = self.pools(sorted(set(POOL_KEYS) - unread))
        lines = [f"  {k} = {self.expression(v)}{self.comment()}\n" for k, v in values.items()]
        lines += ["\n", "\n", f'  version = "{start}"\n']
        self.random.shuffle(lines)
        source = f"{SOURCE}//modules/{variant}" if variant else SOURCE
        return f'module "{label}" {{\n  source = "{source}"\n{"".join(lines)}}}\n'


def old_calls(seed: int, count: int) -> tuple[str, list[str]]:
    """A file of calls, and the comments in it."""
    writer = Writer(Random(seed))
    calls = "\n".join(writer.call(f"c{i}") for i in range(count))
    return f"{calls}\nlocals {{\n{''.join(writer.locals)}}}\n", writer.comments
