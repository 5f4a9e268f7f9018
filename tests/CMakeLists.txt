find_package(GTest REQUIRED)

# The tests are sized for a CPU, and a GPU would compile anew for each deck. `clatter validate` checks one.
set(environment XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache CLATTER_DEVICE=cpu)

# tests/common holds helpers; every other folder becomes one program, build/tests/FOLDER_tests.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(test_common STATIC ${common_sources})
target_include_directories(test_common PUBLIC .)
target_link_libraries(test_common PUBLIC ${clatter_modules} GTest::gmock GTest::gtest_main)
target_compile_definitions(test_common PRIVATE CLATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CLATTER_PROGRAM="$<TARGET_FILE:clatter>")

target_compile_options(test_common PRIVATE -O0)

# The libraries' headers are parsed once for all the tests.
file(CONFIGURE OUTPUT nothing.cpp CONTENT "int main() {}")
add_executable(test_headers ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
target_link_libraries(test_headers PRIVATE test_common)
target_compile_options(test_headers PRIVATE -O0)
target_precompile_headers(test_headers PRIVATE <gmock/gmock.h> <fmt/format.h> <algorithm> <filesystem>
                          <future> <random> <ranges>)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_common)
  # Tests need not be fast, and they compile in half the time this way.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
foreach(runs_the_program cli_tests docs_tests pinned_tests released_tests validate_tests)
  if(TARGET ${runs_the_program})
    add_dependencies(${runs_the_program} clatter)
  endif()
endforeach()
# One suite compiles the usual kernels first, so that no two spend a minute on the same ones.
set_tests_properties(bench cli docs engine released validate PROPERTIES DEPENDS pinned)

add_library(faulty_driver MODULE faults/faulty_driver.cpp)
target_link_libraries(faulty_driver PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_definitions(cli_tests PRIVATE CLATTER_FAULTY_DRIVER="$<TARGET_FILE:faulty_driver>")
add_dependencies(cli_tests faulty_driver)

if(CLATTER_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider
                               ${CMAKE_CURRENT_SOURCE_DIR}/python)
  foreach(check "ruff;check" "ruff;format;--check" "mypy")
    string(REGEX REPLACE ";-*" "_" name "${check}")
    add_test(NAME python_${name} COMMAND ${Python_EXECUTABLE} -m ${check}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
  set_tests_properties(python PROPERTIES DEPENDS pinned ENVIRONMENT
    "${environment};PYTHONPATH=${PROJECT_BINARY_DIR}/python;PATH=${PROJECT_BINARY_DIR}:$ENV{PATH}")
endif()
