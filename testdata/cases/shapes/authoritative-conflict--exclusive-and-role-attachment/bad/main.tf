provider "aws" {
  region = "eu-west-1"
}

resource "aws_iam_policy_attachment" "a" {
  name       = "a"
  roles      = ["a"]
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess" # expect: authoritative-conflict
}

resource "aws_iam_role_policy_attachment" "b" {
  role       = "b"
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess" # expect: authoritative-conflict
}
