# Gives io GDCM, as CLATTER_DICOM asks. Its own package file fails unless its programs are installed
# too, so the header and the libraries are looked for.
if(CLATTER_DICOM)
  find_path(CLATTER_GDCM_INCLUDE gdcmPixmapReader.h PATH_SUFFIXES gdcm-3.2 gdcm-3.0)
  foreach(part MSFF DSED Common)
    find_library(CLATTER_GDCM_${part} gdcm${part})
  endforeach()
endif()

if(CLATTER_DICOM AND CLATTER_GDCM_INCLUDE AND CLATTER_GDCM_MSFF AND CLATTER_GDCM_DSED AND CLATTER_GDCM_Common)
  target_include_directories(clatter_io SYSTEM PRIVATE ${CLATTER_GDCM_INCLUDE})
  target_link_libraries(clatter_io PRIVATE ${CLATTER_GDCM_MSFF} ${CLATTER_GDCM_DSED} ${CLATTER_GDCM_Common})
  target_compile_definitions(clatter_io PUBLIC CLATTER_DICOM)
elseif(CLATTER_DICOM AND NOT CLATTER_DICOM STREQUAL "AUTO")
  message(FATAL_ERROR "Compressed DICOM needs GDCM: apt install libgdcm-dev")
else()
  message(STATUS "Building without GDCM: clatter will not read compressed DICOM images")
endif()
