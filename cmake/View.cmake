# questsmith_view: every screen of a game, as a draw list. The window and the browser both host it.
questsmith_library(view FOLDERS view)
target_link_libraries(questsmith_view PUBLIC questsmith_art questsmith_runtime m)
target_link_libraries(questsmith_app PUBLIC questsmith_view)
