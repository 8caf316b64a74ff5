# Each exercise's Makefile includes this, which leads to the kit's rules.
KIT := ../.warpshop/kit
SITE ?= ../.warpshop/site
include $(KIT)/mk/exercise.mk
