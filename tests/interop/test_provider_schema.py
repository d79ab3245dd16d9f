"""The manual accounts for every argument that the real google provider has."""

import json

from support.provider import documented_settings
from support.tools import Terraform
from support.workspace import Workspace


def test_every_argument_of_the_provider_is_documented(work: Workspace) -> None:
    work.write("main.tf", 'provider "google" {}\n')
    terraform = Terraform(work)
    terraform.init()
    schemas = json.loads(terraform.run("providers", "schema", "-json").stdout)["provider_schemas"]
    block = schemas["registry.terraform.io/hashicorp/google"]["provider"]["block"]
    arguments = {*block["attributes"], *block["block_types"]}
    documented = {name for name in documented_settings() if name.islower()}
    endpoints = {name for name in arguments if name.endswith("_custom_endpoint")}
    assert arguments - endpoints <= documented <= arguments
