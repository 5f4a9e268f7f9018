# Gives the engine MPI, as CLATTER_MPI asks. Only MPI's C interface is used.
if(CLATTER_MPI STREQUAL "AUTO")
  # Open MPI's compiler can be installed without its headers, which find_package takes for an error.
  find_program(CLATTER_MPICC NAMES ${MPI_C_COMPILER} mpicc HINTS ENV MPI_HOME PATH_SUFFIXES bin)
  set(failed 0)
  if(CLATTER_MPICC)
    file(WRITE ${PROJECT_BINARY_DIR}/mpi_trial.c "#include <mpi.h>\nint main() { return MPI_Finalize(); }\n")
    execute_process(COMMAND ${CLATTER_MPICC} mpi_trial.c -o mpi_trial
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(NOT failed)
    find_package(MPI QUIET COMPONENTS C)
  endif()
elseif(CLATTER_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif()

if(MPI_C_FOUND)
  target_link_libraries(clatter_engine PRIVATE MPI::MPI_C)
  target_compile_definitions(clatter_engine PUBLIC CLATTER_MPI
                             PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
else()
  message(STATUS "Building without MPI: clatter will not run under mpirun")
endif()
