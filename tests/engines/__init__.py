"""Tests in WebKit and Firefox."""
