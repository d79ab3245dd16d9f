resource "kubernetes_namespace" "app" {
  metadata {
    name   = "app"
    labels = { tier = 1 }
  }
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name      = "settings"
    namespace = kubernetes_namespace.app.id
  }
  data = { "app.ini" = "debug = no", empty = "" }
}
