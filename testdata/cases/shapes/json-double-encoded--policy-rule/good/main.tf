resource "azurerm_policy_definition" "main" {
  name         = "deny"
  policy_type  = "Custom"
  mode         = "All"
  display_name = "deny"
  policy_rule  = file("${path.module}/rule.json")
}
