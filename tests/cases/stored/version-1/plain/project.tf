resource "google_project_service" "kept" {
  service = "kept.googleapis.com"
}

resource "google_project_service" "passing" {
  service            = "passing.googleapis.com"
  disable_on_destroy = true
}

resource "google_service_account" "app" {
  account_id   = "app-account"
  display_name = "App"
}

resource "google_project_iam_member" "app" {
  project = "demo-project"
  role    = "roles/viewer"
  member  = google_service_account.app.member
  condition {
    title      = "for now"
    expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
  }
}
