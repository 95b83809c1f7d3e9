target_sources(test_support PRIVATE view/memory_store.c view/viewer.c)
