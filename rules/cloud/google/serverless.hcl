cloud-value "google_cloud_run_v2_service.name" {
  when    = !like(value, "projects/*") && (longer(value, 49) || matches(value, "[A-Z_. ]|^[0-9-]|-$"))
  message = "a service's name has at most 49 lower-case letters, digits and `-`, starts with a letter, and does not end with `-`"
  source  = "Google API reference: run v2, services.create"
  fails   = "my_api"
  passes  = "my-api"
}

cloud-value "google_cloud_run_v2_service.template.containers.env.name" {
  when = (
    contains(["PORT", "K_SERVICE", "K_REVISION", "K_CONFIGURATION"], value)
    && length(resource.template[0].containers) == 1
  )
  message = "Cloud Run sets ${value} itself"
  source  = "hashicorp/terraform-provider-google#26877"
  fails   = "PORT"
  passes  = "APP_PORT"
}

cloud-combination "google_cloud_run_v2_service.template.scaling" "google_cloud_run_v2_service.scaling" {
  when    = self.min_instance_count > self.max_instance_count && isset(self.max_instance_count)
  message = "`min_instance_count` is above `max_instance_count`"
  source  = "google docs: r/cloud_run_v2_service"
  fails   = { min_instance_count = 5, max_instance_count = 2 }
  passes  = { max_instance_count = 5 }
}

cloud-combination "google_cloud_run_v2_service.template" {
  when = (
    self.max_instance_request_concurrency > 1
    && length(self.containers) == 1
    && matches(self.containers[0].resources[0].limits.cpu, "^(0?\\.[0-9]+|[0-9]{1,3}m)$")
  )
  message = "with less than one CPU, an instance serves one request at a time"
  source  = "hashicorp/terraform-provider-google#13361, nearform/slack-knowledgebase-chatgpt-responder#980"
  fails   = { max_instance_request_concurrency = 80, containers = { resources = { limits = { cpu = "0.5" } } } }
  passes  = { max_instance_request_concurrency = 1 }
}

cloud-combination "google_cloud_run_v2_service.template" {
  when = (
    self.execution_environment == "EXECUTION_ENVIRONMENT_GEN2"
    && length(self.containers) == 1
    && among(self.containers[0].resources[0].limits.memory, ["128Mi", "256Mi"])
  )
  message = "the second generation needs at least 512Mi of memory"
  source  = "google docs: r/cloud_run_v2_service; MarkEdmondson1234/googleCloudRunner#137"
  fails   = { execution_environment = "EXECUTION_ENVIRONMENT_GEN2", containers = { resources = { limits = { memory = "256Mi" } } } }
  passes  = { execution_environment = null }
}

cloud-value "google_cloud_run_v2_service.template.containers.startup_probe.initial_delay_seconds" {
  when    = value > 240
  message = "a startup probe waits at most 240 seconds"
  source  = "google docs: r/cloud_run_v2_service"
  fails   = 300
  passes  = 240
}

cloud-combination "google_cloud_run_v2_service.template.containers.resources.limits" "google_cloud_run_v2_job.template.template.containers.resources.limits" {
  when = (
    (among(value.cpu, ["4", "4000m"]) && among(value.memory, ["256Mi", "512Mi", "1Gi", "1024Mi"]))
    || (among(value.cpu, ["6", "8", "6000m", "8000m"]) && among(value.memory, ["256Mi", "512Mi", "1Gi", "1024Mi", "2Gi", "2048Mi", "3Gi"]))
  )
  message = "4 CPUs need at least 2Gi of memory, and 6 or more need 4Gi"
  source  = "google docs: r/cloud_run_v2_service:template"
  fails   = { limits = { cpu = "4", memory = "1Gi" } }
  passes  = { limits = { cpu = "4", memory = "2Gi" } }
}

cloud-combination "google_cloud_run_v2_service.template.containers.resources.limits" "google_cloud_run_v2_job.template.template.containers.resources.limits" {
  when    = among(value.cpu, ["1", "1000m"]) && among(value.memory, ["5Gi", "6Gi", "8Gi", "16Gi", "32Gi"])
  message = "one CPU goes with at most 4Gi of memory"
  source  = "GoogleCloudPlatform/community#2105, MarkEdmondson1234/googleCloudRunner#137"
  fails   = { limits = { cpu = "1", memory = "8Gi" } }
  passes  = { limits = { cpu = "2", memory = "8Gi" } }
}

cloud-value "google_cloud_run_v2_service.template.containers.resources.limits[*]" "google_cloud_run_v2_job.template.template.containers.resources.limits[*]" {
  when    = !contains(["cpu", "memory", "nvidia.com/gpu"], key)
  message = "the limits are `cpu`, `memory` and `nvidia.com/gpu`, not `${key}`"
  source  = "google docs: r/cloud_run_v2_service:template"
  fails   = { limits = { ram = "1Gi" } }
  passes  = { limits = { memory = "1Gi" } }
}

cloud-value "google_cloud_run_service.template.spec.containers.env.name" {
  when = (
    contains(["PORT", "K_SERVICE", "K_REVISION", "K_CONFIGURATION"], value)
    && length(resource.template[0].spec[0].containers) == 1
  )
  message = "Cloud Run sets ${value} itself"
  source  = "hashicorp/terraform-provider-google#26877"
  fails   = "PORT"
  passes  = "APP_PORT"
}

cloud-combination "google_cloud_run_service.autogenerate_revision_name" {
  when    = isset(value) && isset(self.template[0].metadata[0].name)
  message = "a generated revision name cannot be used with a name in the template's `metadata`"
  source  = "google provider: the checks of google_cloud_run_service"
  fails   = { autogenerate_revision_name = true, template = { metadata = { name = "a" } } }
  passes  = { autogenerate_revision_name = false }
}

cloud-combination "google_cloud_run_service.traffic" {
  when    = isset(self.latest_revision) && isset(self.revision_name)
  message = "traffic goes to the latest revision or to a named one, not both"
  source  = "google docs: r/cloud_run_service"
  fails   = { latest_revision = true, revision_name = "a" }
  passes  = { revision_name = null }
}

cloud-combination "google_cloudfunctions_function" {
  when = (
    !isset(self.source_repository)
    && !(isset(self.source_archive_bucket) && isset(self.source_archive_object))
  )
  message = "a function needs `source_repository`, or both `source_archive_bucket` and `source_archive_object`"
  source  = "google provider: the checks of google_cloudfunctions_function"
  fails   = { source_archive_bucket = "a" }
  passes  = { source_archive_object = "b" }
}

cloud-combination "google_cloudfunctions_function.kms_key_name" {
  when    = isset(value) && !isset(self.docker_repository)
  message = "a customer's key needs a `docker_repository` that uses it too"
  source  = "google docs: r/cloudfunctions_function"
  fails   = { kms_key_name = "a" }
  passes  = { docker_repository = "b" }
}

cloud-value "google_cloud_scheduler_job.http_target.uri" {
  when    = matches(value, "^[^h]|^h[^t]")
  message = "the address must start with http:// or https://"
  source  = "Google API reference: cloudscheduler v1, HttpTarget"
  fails   = "example.com/run"
  passes  = "https://example.com/run"
}

cloud-combination "google_cloud_scheduler_job.attempt_deadline" {
  when    = isset(self.http_target) && !between(tonumber(trimsuffix(value, "s")), 15, 1800)
  message = "an HTTP job's deadline is from 15s to 1800s"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = { attempt_deadline = "3600s", http_target = { uri = "https://example.com" } }
  passes  = { attempt_deadline = "1800s" }
}

cloud-value "google_cloud_scheduler_job.retry_config.retry_count" {
  when    = !between(value, 0, 5)
  message = "a job is retried at most 5 times"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = 10
  passes  = 5
}

cloud-combination "google_cloud_scheduler_job.http_target.body" {
  when    = isset(value) && among(self.http_method, ["GET", "HEAD", "DELETE", "OPTIONS"])
  message = "a ${self.http_method} request cannot have a body"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = { body = "e30=", http_method = "GET" }
  passes  = { http_method = "POST" }
}

cloud-combination "google_cloud_scheduler_job.http_target" {
  when    = isset(self.oauth_token) && isset(self.oidc_token)
  message = "a job sends an OAuth token or an OIDC token, not both"
  source  = "google provider: the checks of google_cloud_scheduler_job"
  fails   = { oauth_token = { scope = "a" }, oidc_token = { audience = "b" } }
  passes  = { oauth_token = null }
}

cloud-combination "google_cloud_scheduler_job.pubsub_target" {
  when    = !isset(self.data) && !isset(self.attributes)
  message = "a message needs `data` or an attribute"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = { topic_name = "a" }
  passes  = { data = "e30=" }
}

cloud-value "google_cloud_scheduler_job.description" {
  when    = longer(value, 500)
  message = "a job's description has at most 500 characters"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = { description = format("%0501d", 1) }
  passes  = "Nightly"
}

cloud-value "google_cloud_tasks_queue.rate_limits.max_dispatches_per_second" {
  when    = value > 500
  message = "`max_dispatches_per_second` is at most 500"
  source  = "Google API reference: cloudtasks v2, RateLimits"
  fails   = 10000
  passes  = 500
}

cloud-value "google_cloud_tasks_queue.rate_limits.max_concurrent_dispatches" {
  when    = value > 5000
  message = "`max_concurrent_dispatches` is at most 5000"
  source  = "Google API reference: cloudtasks v2, RateLimits"
  fails   = 10000
  passes  = 5000
}

cloud-combination "google_eventarc_trigger" {
  when    = isset(self.matching_criteria) && !contains(self.matching_criteria[*].attribute, "type")
  message = "a trigger needs a criterion on the attribute `type`"
  source  = "google docs: r/eventarc_trigger"
  fails   = { matching_criteria = { attribute = "bucket" } }
  passes  = { matching_criteria = { attribute = "type" } }
}

cloud-combination "google_cloudbuild_trigger.build" {
  when    = sum([for s in self.step : s.timeout == null ? 0 : tonumber(trimsuffix(s.timeout, "s"))]) > tonumber(trimsuffix(effective.timeout, "s"))
  message = "the steps' timeouts add up to more than the build's, ${effective.timeout}"
  source  = "google provider: the checks of google_cloudbuild_trigger"
  fails   = { step = { timeout = "900s" } }
  passes  = { timeout = "1200s" }
}

cloud-combination "google_cloud_run_v2_service.template.containers.resources" {
  when = (
    !isset(self.cpu_idle)
    && among(self.limits.memory, ["128Mi", "256Mi"])
    && length(resource.template[0].containers) == 1
  )
  message = "with its CPU always allocated, a service needs at least 512Mi of memory"
  help    = "Set `cpu_idle = true`, or give it more."
  source  = "google docs: r/cloud_run_v2_service; Cloud Run error: Total memory < 512 Mi is not supported with cpu always allocated"
  fails   = { limits = { memory = "256Mi" } }
  passes  = { cpu_idle = true }
}

cloud-value "google_cloud_run_v2_service.annotations[*]" "google_cloud_run_v2_job.annotations[*]" "google_cloud_run_v2_service.template.annotations[*]" "google_cloud_run_v2_job.template.annotations[*]" {
  when    = like(key, "{run.googleapis.com,cloud.googleapis.com,serving.knative.dev,autoscaling.knative.dev}/*")
  message = "the v2 API refuses the annotation `${key}`"
  help    = "Use the argument that replaces it."
  source  = "Google API reference: run v2, Service and RevisionTemplate"
  fails   = { annotations = { "autoscaling.knative.dev/maxScale" = "3" } }
  passes  = { annotations = { "autoscaling.knative.dev/maxScale" = null, team = "shop" } }
}

cloud-value "google_cloud_run_v2_service.template.containers.ports.name" "google_cloud_run_service.template.spec.containers.ports.name" {
  when    = !among(value, ["http1", "h2c"])
  message = "a port's name is its protocol, `http1` or `h2c`"
  source  = "Google API reference: run v2, ContainerPort"
  fails   = "http"
  passes  = "http1"
}

cloud-combination "google_cloud_run_v2_service.template" {
  when    = length([for c in self.containers : c if isset(c.ports)]) > 1
  message = "only one container may have a port"
  source  = "Google API reference: run v2, Container"
  fails   = { containers = [{ ports = { container_port = 80 } }, { ports = { container_port = 81 } }] }
  passes  = { containers = [{ ports = { container_port = 80 } }, { image = "a" }] }
}

cloud-value "google_cloud_run_v2_service.template.containers.startup_probe.period_seconds" "google_cloud_run_v2_job.template.template.containers.startup_probe.period_seconds" {
  when    = value > 240
  message = "a startup probe's period is at most 240 seconds"
  source  = "google docs: r/cloud_run_v2_service, r/cloud_run_v2_job"
  fails   = 300
  passes  = 240
}

cloud-combination "google_cloud_run_v2_service.template.volumes.gcs" {
  when    = resource.template[0].execution_environment == "EXECUTION_ENVIRONMENT_GEN1"
  message = "a bucket can be mounted only in the second generation"
  source  = "google docs: r/cloud_run_v2_service"
  fails   = { bucket = "a", resource = { template = { execution_environment = "EXECUTION_ENVIRONMENT_GEN1" } } }
  passes  = { resource = { template = { execution_environment = "EXECUTION_ENVIRONMENT_GEN2" } } }
}

cloud-combination "google_cloud_run_v2_service.template.vpc_access.network_interfaces" "google_cloud_run_v2_job.template.template.vpc_access.network_interfaces" {
  when    = !isset(self.network) && !isset(self.subnetwork)
  message = "an interface needs `network` or `subnetwork`"
  source  = "google docs: r/cloud_run_v2_service, r/cloud_run_v2_job"
  fails   = { tags = ["web"] }
  passes  = { network = "default" }
}

cloud-value "google_cloud_run_v2_service.template.containers.volume_mounts.mount_path" "google_cloud_run_v2_job.template.template.containers.volume_mounts.mount_path" "google_cloud_run_service.template.spec.containers.volume_mounts.mount_path" {
  when    = matches(value, ":")
  message = "a mount path may not hold `:`"
  source  = "google docs: r/cloud_run_v2_service, r/cloud_run_v2_job"
  fails   = "/cloudsql/a:b:c"
  passes  = "/cloudsql"
}

cloud-value "google_cloud_run_v2_service.template.volumes.secret.default_mode" "google_cloud_run_v2_service.template.volumes.secret.items.mode" "google_cloud_run_v2_job.template.template.volumes.secret.default_mode" {
  when    = value > 511
  message = "the mode is read as a decimal number, and is at most 511 (0777)"
  source  = "google docs: r/cloud_run_v2_service, r/cloud_run_v2_job"
  fails   = 644
  passes  = 420
}

cloud-value "google_cloud_run_v2_service.template.volumes.cloud_sql_instance.instances[*]" "google_cloud_run_v2_job.template.template.volumes.cloud_sql_instance.instances[*]" {
  when    = !matches(value, ":")
  message = "an instance is named by its connection name, `PROJECT:REGION:NAME`"
  source  = "google docs: r/cloud_run_v2_service, r/cloud_run_v2_job"
  fails   = "shop"
  passes  = "shop:europe-west1:main"
}

cloud-combination "google_cloud_run_v2_job.template.parallelism" {
  when    = value > self.task_count && self.task_count > 0
  message = "`parallelism` is above `task_count`"
  source  = "google docs: r/cloud_run_v2_job"
  fails   = { parallelism = 4, task_count = 2 }
  passes  = { task_count = 4 }
}

cloud-value "google_cloud_run_service.template.spec.containers.env.value_from.secret_key_ref.key" {
  when    = matches(value, "^[A-Z_]+[A-Z]$") && lower(value) != "latest"
  message = "`key` is the secret's version: `latest` or a number"
  source  = "google docs: r/cloud_run_service"
  fails   = "DB_PASSWORD"
  passes  = "latest"
}

cloud-value "google_cloudfunctions_function.timeout" {
  when    = value > 540
  message = "a function runs for at most 540 seconds"
  source  = "google docs: r/cloudfunctions_function"
  fails   = 900
  passes  = 540
}

cloud-combination "google_cloudfunctions2_function.event_trigger.pubsub_topic" {
  when    = isset(self.event_type) && self.event_type != "google.cloud.pubsub.topic.v1.messagePublished"
  message = "`pubsub_topic` is only for the event google.cloud.pubsub.topic.v1.messagePublished"
  source  = "Google API reference: cloudfunctions v2, EventTrigger"
  fails   = { pubsub_topic = "projects/a/topics/b", event_type = "google.pubsub.topic.publish" }
  passes  = { event_type = "google.cloud.pubsub.topic.v1.messagePublished" }
}

cloud-value "google_cloudfunctions2_function.service_config.available_memory" {
  when    = matches(value, "^[0-9]{1,5}$")
  message = "without a unit, such as `M` or `Gi`, this is a number of bytes"
  source  = "Google API reference: cloudfunctions v2, ServiceConfig"
  fails   = "256"
  passes  = "256M"
}

cloud-value "google_cloudfunctions2_function.event_trigger.event_filters.operator" "google_eventarc_trigger.matching_criteria.operator" {
  when    = !among(value, ["match-path-pattern", "path_pattern"])
  message = "the only operator is `match-path-pattern`"
  source  = "google docs: r/cloudfunctions2_function, r/eventarc_trigger"
  fails   = "="
  passes  = "match-path-pattern"
}

cloud-reference "google_cloudfunctions2_function.build_config.docker_repository" "google_cloudfunctions_function.docker_repository" {
  when    = upper(target(value, "google_artifact_registry_repository").format) != "DOCKER"
  message = "the repository's format must be DOCKER"
  source  = "Google API reference: cloudfunctions v2, BuildConfig"
  fails   = { docker_repository = google_artifact_registry_repository.a.id, google_artifact_registry_repository = { format = "PYTHON" } }
  passes  = { google_artifact_registry_repository = { format = "DOCKER" } }
}

cloud-value "google_cloud_scheduler_job.app_engine_http_target.relative_uri" {
  when    = matches(value, "^[^/]| ")
  message = "the path starts with `/` and has no spaces"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = "tasks/run"
  passes  = "/tasks/run"
}

cloud-value "google_cloud_scheduler_job.time_zone" {
  when    = matches(value, "[A-Za-z] [A-Za-z]")
  message = "a time zone is a name from the tz database, such as `America/New_York`"
  source  = "google docs: r/cloud_scheduler_job"
  fails   = "America/New York"
  passes  = "America/New_York"
}

cloud-combination "google_eventarc_trigger.retry_policy" {
  when    = isset(resource.destination[0].workflow) || isset(resource.destination[0].gke)
  message = "only a trigger for Cloud Run takes `retry_policy`"
  source  = "google docs: r/eventarc_trigger"
  fails   = { max_attempts = 1, resource = { destination = { workflow = "a" } } }
  passes  = { resource = { destination = { workflow = null } } }
}

cloud-value "google_eventarc_trigger.retry_policy.max_attempts" {
  when    = value > 1
  message = "the only number of attempts is 1"
  source  = "google docs: r/eventarc_trigger"
  fails   = 3
  passes  = 1
}

cloud-value "google_workflows_workflow.user_env_vars[*]" {
  when    = like(key, "{GOOGLE,WORKFLOWS}*")
  message = "a variable's name may not start with GOOGLE or WORKFLOWS"
  source  = "google docs: r/workflows_workflow"
  fails   = { user_env_vars = { GOOGLE_PROJECT = "a" } }
  passes  = { user_env_vars = { GOOGLE_PROJECT = null, PROJECT = "a" } }
}

cloud-value "google_cloudbuild_trigger.substitutions[*]" {
  when    = matches(key, "^[^_]|[^A-Z0-9_]")
  message = "a substitution's name starts with `_`, and has only capitals, digits and `_`"
  source  = "Google API reference: cloudbuild v1, BuildTrigger"
  fails   = { substitutions = { REGION = "a" } }
  passes  = { substitutions = { REGION = null, _REGION = "a" } }
}

cloud-value "google_cloudbuild_trigger.name" {
  when    = longer(value, 64) || matches(value, "[^A-Za-z0-9-]|^-|-$")
  message = "a trigger's name has at most 64 letters, digits and inner hyphens"
  source  = "Google API reference: cloudbuild v1, BuildTrigger"
  fails   = "deploy_main"
  passes  = "deploy-main"
}

cloud-value "google_cloudbuild_trigger.source_to_build.ref" {
  when    = !like(value, "refs/*")
  message = "a ref starts with `refs/`, as in `refs/heads/main`"
  source  = "google docs: r/cloudbuild_trigger"
  fails   = "main"
  passes  = "refs/heads/main"
}

cloud-combination "google_cloudbuild_trigger.build.step.script" {
  when    = isset(self.entrypoint) || isset(self.args)
  message = "a step with `script` takes neither `entrypoint` nor `args`"
  source  = "google docs: r/cloudbuild_trigger"
  fails   = { script = "make", entrypoint = "bash" }
  passes  = { entrypoint = null }
}

cloud-value "google_cloud_scheduler_job.schedule" {
  when     = matches(value, "^\\S+ \\S+ (3[01] 0?2|31 (0?[469]|11)) \\*$")
  message  = "Cloud Scheduler refuses a date that never comes"
  help     = "For a job that is only run by hand, set `paused = true`."
  severity = "warning"
  source   = "a public fix of the error"
  fails    = "0 0 31 2 *"
  passes   = ["0 0 29 2 *", "0 0 31 12 *"]
}
