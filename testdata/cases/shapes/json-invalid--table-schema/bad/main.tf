resource "google_bigquery_table" "main" {
  dataset_id = "logs"
  table_id   = "events"
  # expect+3: json-invalid
  schema = <<JSON
[{ "name": "a", "type": "STRING" }
 { "name": "b", "type": "STRING" }]
JSON
}
