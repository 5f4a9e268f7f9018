# Gives the transport module MPI, as CLATTER_MPI asks. Only MPI's C interface is used.
if(CLATTER_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS C)
elseif(CLATTER_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif()

if(MPI_C_FOUND)
  target_link_libraries(clatter_transport PRIVATE MPI::MPI_C)
  target_compile_definitions(clatter_transport PUBLIC CLATTER_MPI
                             PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
else()
  message(STATUS "Building without MPI: clatter will not run under mpirun")
endif()
