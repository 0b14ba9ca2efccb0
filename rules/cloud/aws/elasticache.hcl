cloud-combination "aws_elasticache_replication_group.num_cache_clusters" {
  when    = value == 1 && self.automatic_failover_enabled
  message = "automatic failover needs at least two nodes"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { num_cache_clusters = 1, automatic_failover_enabled = true }
  passes  = { num_cache_clusters = 2 }
}

cloud-combination "aws_elasticache_replication_group.multi_az_enabled" {
  when    = value && !isset(self.automatic_failover_enabled)
  message = "Multi-AZ needs `automatic_failover_enabled = true`"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { multi_az_enabled = true }
  passes  = { automatic_failover_enabled = true }
}

cloud-combination "aws_elasticache_replication_group.num_node_groups" {
  when    = value > 1 && !isset(self.automatic_failover_enabled) && self.global_replication_group_id == null
  message = "cluster mode needs `automatic_failover_enabled = true`"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { num_node_groups = 2 }
  passes  = { automatic_failover_enabled = true }
}

cloud-combination "aws_elasticache_replication_group.auth_token" {
  when    = isset(value) && (self.transit_encryption_enabled == false || self.transit_encryption_enabled == null && self.global_replication_group_id == null)
  message = "a token needs `transit_encryption_enabled = true`"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { auth_token = "0123456789abcdef" }
  passes  = { transit_encryption_enabled = true }
}

cloud-combination "aws_elasticache_replication_group.preferred_cache_cluster_azs" {
  when    = isset(value) && self.num_cache_clusters > 0 && length(value) != self.num_cache_clusters
  message = "there must be one zone for each node"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { preferred_cache_cluster_azs = ["a", "b", "c"], num_cache_clusters = 2 }
  passes  = { num_cache_clusters = 3 }
}

cloud-combination "aws_elasticache_replication_group.node_type" {
  condition = like(value, "cache.r6gd.*") == isset(self.data_tiering_enabled)
  message   = "`data_tiering_enabled` goes with r6gd nodes, and only with those"
  source    = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails     = { node_type = "cache.r6gd.xlarge" }
  passes    = { data_tiering_enabled = true }
}

cloud-value "aws_elasticache_cluster.node_type" "aws_elasticache_replication_group.node_type" {
  when    = matches(value, "^(db\\.|[a-z][0-9])")
  message = "the type of a cache node starts with `cache.`"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = "t3.micro"
  passes  = "cache.t3.micro"
}

cloud-combination "aws_elasticache_cluster.num_cache_nodes" {
  when    = among(self.engine, ["redis", "valkey"]) && value > 1
  message = "a Redis or Valkey cluster has one node"
  help    = "For more, use an aws_elasticache_replication_group."
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { engine = "redis", num_cache_nodes = 2 }
  passes  = { engine = "memcached" }
}

cloud-combination "aws_elasticache_cluster.az_mode" {
  when    = value == "cross-az" && (self.num_cache_nodes == 1 || self.engine == "redis")
  message = "`cross-az` is for Memcached with several nodes"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { az_mode = "cross-az", num_cache_nodes = 1 }
  passes  = { num_cache_nodes = 2 }
}

cloud-combination "aws_elasticache_cluster.snapshot_retention_limit" "aws_elasticache_cluster.snapshot_window" "aws_elasticache_cluster.snapshot_name" {
  when    = isset(value) && self.engine == "memcached"
  message = "Memcached has no snapshots"
  source  = "ElastiCache API reference: CreateReplicationGroup, CreateCacheCluster"
  fails   = { engine = "memcached", snapshot_retention_limit = 5 }
  passes  = { engine = "redis" }
}

cloud-value "aws_elasticache_cluster.parameter_group_name" "aws_elasticache_replication_group.parameter_group_name" {
  when    = matches(value, "^default\\.(redis[7-9]|valkey[0-9]+)\\.[x0-9]|^default\\.redis6(\\.[0-9]|$)")
  message = "the default groups are named like `default.redis6.x`, `default.redis7` and `default.valkey8`"
  source  = "botocore: elasticache CreateCacheParameterGroup"
  fails   = "default.redis7.x"
  passes  = ["default.redis7", "default.redis7.cluster.on", "default.redis6.x"]
}

cloud-retired "aws_elasticache_cluster.node_type" "aws_elasticache_replication_group.node_type" {
  when    = like(value, "cache.{t1,m1,m2,m3,c1,r3}.*")
  message = "ElastiCache no longer creates clusters of this type"
  source  = "botocore: elasticache CreateReplicationGroup"
  fails   = "cache.m3.medium"
  passes  = "cache.t4g.micro"
}

cloud-combination "aws_elasticache_cluster.parameter_group_name" "aws_elasticache_replication_group.parameter_group_name" {
  when = (
    like(value, "default.redis*") && (self.engine == null || among(self.engine, "redis"))
    && !like(value, "default.redis${split(".", self.engine_version)[0]}*")
  )
  message = "the default parameter group is not that of Redis ${self.engine_version}"
  source  = "botocore: elasticache CreateCacheParameterGroup"
  fails   = { parameter_group_name = "default.redis5.0", engine_version = "7.1" }
  passes  = { parameter_group_name = "default.redis7" }
}

cloud-reference "aws_elasticache_cluster.parameter_group_name" "aws_elasticache_replication_group.parameter_group_name" {
  when = (
    like(target(value, "aws_elasticache_parameter_group").family, "redis*") && (self.engine == null || among(self.engine, "redis"))
    && !like(target(value).family, "redis${split(".", self.engine_version)[0]}*")
  )
  message = "the parameter group's family is not that of Redis ${self.engine_version}"
  source  = "botocore: elasticache CreateCacheParameterGroup"
  fails   = { parameter_group_name = aws_elasticache_parameter_group.a.name, engine = "redis", engine_version = "7.1", aws_elasticache_parameter_group = { family = "redis6.x" } }
  passes  = { aws_elasticache_parameter_group = { family = "redis7" } }
}
