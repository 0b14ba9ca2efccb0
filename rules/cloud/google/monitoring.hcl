cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.duration" "google_monitoring_alert_policy.conditions.condition_absent.duration" {
  when    = tonumber(trimsuffix(value, "s")) % 60 != 0
  message = "the duration must be whole minutes, such as 60s or 300s"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = "90s"
  passes  = "120s"
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.aggregations.alignment_period" {
  when    = between(tonumber(trimsuffix(value, "s")), 1, 59)
  message = "the alignment period is at least 60s"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = "30s"
  passes  = "60s"
}

cloud-combination "google_monitoring_alert_policy.conditions.condition_threshold.aggregations" {
  when = (
    isset(self.cross_series_reducer)
    && self.cross_series_reducer != "REDUCE_NONE"
    && (!isset(self.per_series_aligner) || self.per_series_aligner == "ALIGN_NONE")
  )
  message = "reducing across series needs a `per_series_aligner`"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = { cross_series_reducer = "REDUCE_SUM" }
  passes  = { per_series_aligner = "ALIGN_RATE" }
}

cloud-combination "google_monitoring_alert_policy.conditions.condition_matched_log" {
  when    = !anytrue([for s in resource.alert_strategy : isset(s.notification_rate_limit)])
  message = "an alert on logs needs `notification_rate_limit` in `alert_strategy`"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = { filter = "severity=ERROR" }
  passes  = { resource = { alert_strategy = { notification_rate_limit = { period = "300s" } } } }
}

cloud-combination "google_monitoring_alert_policy.alert_strategy.notification_rate_limit" {
  when    = anytrue([for c in resource.conditions : isset(c.condition_threshold) || isset(c.condition_absent)])
  message = "only an alert on logs can have `notification_rate_limit`"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = { period = "300s", resource = { conditions = { condition_threshold = { duration = "60s" } } } }
  passes  = { resource = { conditions = { condition_matched_log = { filter = "a" } } } }
}

cloud-combination "google_monitoring_alert_policy" {
  when    = length(self.conditions) > 6
  message = "a policy has at most 6 conditions"
  source  = "Google API reference: monitoring v3, AlertPolicy"
  fails   = { conditions = [{ name = 1 }, { name = 2 }, { name = 3 }, { name = 4 }, { name = 5 }, { name = 6 }, { name = 7 }] }
  passes  = { conditions = [{ name = 1 }] }
}

cloud-value "google_monitoring_alert_policy.conditions.condition_prometheus_query_language.evaluation_interval" {
  when    = tonumber(trimsuffix(value, "s")) % 30 != 0
  message = "the interval must be a multiple of 30s"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = "45s"
  passes  = "60s"
}

cloud-value "google_monitoring_uptime_check_config.period" {
  when    = !contains([60, 300, 600, 900], tonumber(trimsuffix(value, "s")))
  message = "an uptime check runs every 60s, 300s, 600s or 900s"
  source  = "google docs: r/monitoring_uptime_check_config"
  fails   = "120s"
  passes  = "60s"
}

cloud-value "google_monitoring_uptime_check_config.timeout" {
  when    = !between(tonumber(trimsuffix(value, "s")), 1, 60)
  message = "the timeout is from 1s to 60s"
  source  = "google docs: r/monitoring_uptime_check_config"
  fails   = "90s"
  passes  = "10s"
}

cloud-combination "google_monitoring_uptime_check_config.selected_regions" {
  when    = between(length(value), 1, 2) && !among(value, "USA")
  message = "an uptime check needs at least 3 locations, and only USA counts as several"
  source  = "google docs: r/monitoring_uptime_check_config"
  fails   = { selected_regions = ["EUROPE"] }
  passes  = { selected_regions = ["USA"] }
}

cloud-value "google_logging_metric.name" {
  when    = longer(value, 100) || matches(value, "[ :]|^/")
  message = "a metric's name has at most 100 characters, without spaces or `:`, and does not start with `/`"
  source  = "Google API reference: logging v2, LogMetric"
  fails   = "error count"
  passes  = "error_count"
}

cloud-combination "google_logging_metric.metric_descriptor.value_type" {
  when    = value == "DISTRIBUTION" && !(isset(resource.value_extractor) && isset(resource.bucket_options))
  message = "a distribution needs `value_extractor` and `bucket_options`"
  source  = "google docs: r/logging_metric"
  fails   = { value_type = "DISTRIBUTION" }
  passes  = { value_type = "INT64" }
}

cloud-combination "google_logging_metric.metric_descriptor.labels.key" {
  when    = resource.label_extractors == null || !contains(keys(resource.label_extractors), value)
  message = "the label `${value}` has no entry in `label_extractors`"
  source  = "google docs: r/logging_metric"
  fails   = { key = "status" }
  passes  = { resource = { label_extractors = { status = "EXTRACT(httpRequest.status)" } } }
}

cloud-value "google_logging_project_sink.name" "google_logging_folder_sink.name" "google_logging_organization_sink.name" {
  when    = longer(value, 100) || matches(value, "[ /:]")
  message = "a sink's name has at most 100 letters, digits, `_`, `-` and `.`"
  source  = "Google API reference: logging v2, LogSink"
  fails   = "audit logs"
  passes  = "audit-logs"
}

cloud-value "google_logging_project_sink.destination" "google_logging_folder_sink.destination" "google_logging_organization_sink.destination" {
  when    = like(value, "gs://*") || like(value, "projects/*/{topics,datasets}/*")
  message = "a destination starts with its service, as in `storage.googleapis.com/BUCKET` or `pubsub.googleapis.com/projects/...`"
  source  = "Google API reference: logging v2, LogSink"
  fails   = "gs://logs"
  passes  = "storage.googleapis.com/logs"
}

cloud-combination "google_logging_project_sink" {
  when    = isset(self.bigquery_options) && self.unique_writer_identity == false
  message = "`bigquery_options` needs `unique_writer_identity = true`"
  source  = "google provider: the checks of google_logging_project_sink"
  fails   = { bigquery_options = { use_partitioned_tables = true }, unique_writer_identity = false }
  passes  = { unique_writer_identity = true }
}

cloud-combination "google_monitoring_alert_policy.conditions.condition_threshold.evaluation_missing_data" "google_monitoring_alert_policy.conditions.condition_monitoring_query_language.evaluation_missing_data" {
  when    = self.duration == "0s"
  message = "this needs a `duration` of at least 60s"
  source  = "monitoring v3 API: MetricThreshold"
  fails   = { evaluation_missing_data = "EVALUATION_MISSING_DATA_INACTIVE", duration = "0s" }
  passes  = { duration = "60s" }
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.filter" "google_monitoring_alert_policy.conditions.condition_absent.filter" {
  when    = !matches(value, "resource\\s*\\.\\s*\"?type|select_")
  message = "the filter must restrict `resource.type`"
  source  = "monitoring v3 API: MetricThreshold"
  fails   = "metric.type = \"a\""
  passes  = "metric.type = \"a\" AND resource.type = \"b\""
}

cloud-combination "google_monitoring_alert_policy.conditions.condition_monitoring_query_language" {
  when    = length(resource.conditions) > 1
  message = "a condition in MQL must be the policy's only one"
  source  = "monitoring v3 API: AlertPolicy"
  fails   = <<-HCL
    resource "google_monitoring_alert_policy" "a" {
      conditions {
        condition_monitoring_query_language {}
      }
      conditions {}
    }
  HCL
  passes  = { query = "fetch a" }
}

cloud-value "google_monitoring_alert_policy.alert_strategy.notification_channel_strategy.renotify_interval" {
  when    = !between(trimsuffix(value, "s"), 1800, 86400)
  message = "the interval is from 30 minutes to 24 hours"
  source  = "monitoring v3 API: NotificationChannelStrategy"
  fails   = "600s"
  passes  = "1800s"
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.filter" "google_monitoring_alert_policy.conditions.condition_absent.filter" {
  when     = matches(replace(value, "/\"(\\\\.|[^\"\\\\])*\"/", "Q"), "==|'")
  message  = "a filter compares with `=`, `!=`, `<`, `>` or `:`, and puts text in double quotes"
  severity = "warning"
  source   = "Cloud Monitoring docs: Monitoring filters"
  fails    = "resource.type = \"a\" AND metric.labels.code == \"200\""
  passes   = "resource.type = \"a\" AND metric.labels.code != \"it's ==\""
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.filter" "google_monitoring_alert_policy.conditions.condition_absent.filter" {
  when = (
    anytrue([
      for call in regexall("=\\s*([A-Za-z_.]+)\\(", replace(value, "/\"(\\\\.|[^\"\\\\])*\"/", "Q")) :
      !like(call[0], "{starts_with,ends_with,has_substring,one_of,monitoring.regex.*}")
    ])
  )
  message  = "a filter's functions are `starts_with`, `ends_with`, `has_substring`, `one_of` and `monitoring.regex.full_match`"
  severity = "warning"
  source   = "Cloud Monitoring docs: Monitoring filters"
  fails    = "resource.type = oneof(\"a\", \"b\")"
  passes   = "resource.type = one_of(\"a\", \"b=c(\")"
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.filter" "google_monitoring_alert_policy.conditions.condition_absent.filter" {
  when = (
    anytrue([
      for side in regexall("(?:^|[\\s(])([A-Za-z_]+)[\\w.]*\\s*[!<>]?=", replace(value, "/\"(\\\\.|[^\"\\\\])*\"/", "Q")) :
      !among(side[0], ["group", "metadata", "metric", "project", "resource"])
    ])
  )
  message  = "each comparison of a filter starts with `metric`, `resource`, `metadata`, `project` or `group`"
  severity = "warning"
  source   = "the error \"The lefthand side of each expression must be prefixed with one of\", as quoted in public repositories"
  fails    = "resource.type = \"a\" AND severity = \"ERROR\""
  passes   = "resource.type = \"a\" AND metric.labels.severity = \"b c=d\""
}

cloud-combination "google_monitoring_alert_policy.conditions.condition_threshold.aggregations.per_series_aligner" "google_monitoring_alert_policy.conditions.condition_absent.aggregations.per_series_aligner" {
  when     = value != "ALIGN_NONE" && !isset(self.alignment_period)
  message  = "an aligner needs `alignment_period`"
  severity = "warning"
  source   = "Google API reference: monitoring v3, Aggregation"
  fails    = { per_series_aligner = "ALIGN_RATE" }
  passes   = { alignment_period = "60s" }
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.aggregations.alignment_period" "google_monitoring_alert_policy.conditions.condition_absent.aggregations.alignment_period" {
  when    = tonumber(trimsuffix(value, "s")) > 90000
  message = "an alert's alignment period is at most 90000s (25 hours)"
  source  = "Google API reference: monitoring v3, Aggregation"
  fails   = "172800s"
  passes  = "86400s"
}

cloud-value "google_monitoring_alert_policy.conditions.condition_sql.minutes.periodicity" {
  when    = !between(value, 5, 1440)
  message = "a query runs every 5 to 1440 minutes"
  source  = "google docs: r/monitoring_alert_policy"
  fails   = 1
  passes  = 5
}

cloud-combination "google_monitoring_uptime_check_config.http_check" {
  when    = (isset(self.body) || among(self.content_type, ["URL_ENCODED", "USER_PROVIDED"])) && self.request_method != "POST"
  message = "only a POST check has a body or a content type"
  source  = "Google API reference: monitoring v3, HttpCheck"
  fails   = { body = "YQ==", content_type = "URL_ENCODED" }
  passes  = { request_method = "POST" }
}

cloud-combination "google_monitoring_uptime_check_config.http_check.request_method" {
  when    = value == "POST" && !isset(self.content_type)
  message = "a POST check needs `content_type`"
  source  = "Google API reference: monitoring v3, HttpCheck"
  fails   = { request_method = "POST" }
  passes  = { content_type = "URL_ENCODED" }
}

cloud-value "google_monitoring_uptime_check_config.http_check.ping_config.pings_count" "google_monitoring_uptime_check_config.tcp_check.ping_config.pings_count" {
  when    = value > 3
  message = "a check sends at most 3 pings"
  source  = "google docs: r/monitoring_uptime_check_config"
  fails   = 5
  passes  = 3
}

cloud-combination "google_monitoring_slo.request_based_sli.good_total_ratio" {
  when    = length([for f in [self.good_service_filter, self.bad_service_filter, self.total_service_filter] : f if isset(f)]) != 2
  message = "a ratio takes exactly two of the good, bad and total filters"
  source  = "google docs: r/monitoring_slo"
  fails   = { good_service_filter = "a" }
  passes  = { total_service_filter = "b" }
}

cloud-value "google_monitoring_slo.windows_based_sli.window_period" {
  when    = tonumber(trimsuffix(value, "s")) < 60 || 86400 % tonumber(trimsuffix(value, "s")) != 0
  message = "a window is at least 60s, and divides a day evenly"
  source  = "google docs: r/monitoring_slo"
  fails   = "420s"
  passes  = "300s"
}

cloud-value "google_logging_metric.value_extractor" "google_logging_metric.label_extractors[*]" "google_monitoring_alert_policy.conditions.condition_matched_log.label_extractors[*]" {
  when    = !matches(value, "(?i)EXTRACT\\s*\\(") || matches(value, "^REGEXP_EXTRACT\\([^\"']*\"[^\"]*$")
  message = "an extractor is `EXTRACT(field)` or `REGEXP_EXTRACT(field, regex)`"
  source  = "Google API reference: logging v2, LogMetric"
  fails   = ["jsonPayload.latency", "REGEXP_EXTRACT(textPayload, \"([0-9]+)"]
  passes  = "EXTRACT(jsonPayload.latency)"
}

cloud-value "google_logging_metric.value_extractor" "google_logging_metric.label_extractors[*]" "google_monitoring_alert_policy.conditions.condition_matched_log.label_extractors[*]" {
  when    = matches(value, "^REGEXP_EXTRACT\\([^,]*,[^(]*$")
  message = "the regular expression needs one group, which captures the value"
  source  = "Google API reference: logging v2, LogMetric"
  fails   = "REGEXP_EXTRACT(textPayload, \"[0-9]+\")"
  passes  = "REGEXP_EXTRACT(textPayload, \"([0-9]+)\")"
}

cloud-value "google_logging_metric.bucket_options.exponential_buckets.growth_factor" {
  when    = value <= 1
  message = "the growth factor must be above 1"
  source  = "google docs: r/logging_metric"
  fails   = 1
  passes  = 2
}

cloud-value "google_monitoring_alert_policy.conditions.condition_threshold.filter" "google_monitoring_alert_policy.conditions.condition_absent.filter" {
  when    = matches(value, "[\\w\"]\\s*(=|!|!=)~\\s*\"")
  message = "a monitoring filter has no `=~`; write `= monitoring.regex.full_match(...)`"
  source  = "Cloud Monitoring docs: Monitoring filters; chainguard-dev/terraform-infra-common#463"
  fails   = "resource.type = \"a\" AND metric.labels.queue=~\".*dlq\""
  passes  = "resource.type = \"a\" AND metric.labels.queue = monitoring.regex.full_match(\".*dlq\")"
}
