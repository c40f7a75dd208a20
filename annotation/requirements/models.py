from annotation.documents.models import upload_path

__all__ = ["upload_path"]
