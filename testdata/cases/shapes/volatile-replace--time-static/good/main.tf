resource "time_static" "created" {
}
