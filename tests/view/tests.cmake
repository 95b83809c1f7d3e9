target_sources(test_support PRIVATE view/viewer.c)
