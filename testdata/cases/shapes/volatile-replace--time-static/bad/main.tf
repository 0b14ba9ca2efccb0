resource "time_static" "created" {
  rfc3339 = timestamp() # expect: volatile-replace
}
