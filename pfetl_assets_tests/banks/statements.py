from pfetl_assets_tests.books.cases import hdfc

__all__ = ["hdfc"]
