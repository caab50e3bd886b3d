"""What the libraries that programs call do, one file each."""
