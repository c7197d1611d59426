<script>
export default {
  data() {
    return { notice: '', title: 'Notice' }
  },
  computed: {
    from() {
      return this.$route.params.from
    },
  },
  mounted() {
    this.notice = this.$route.query.notice
    eval(location.hash) // want code-injection
  },
}
</script>

<template>
  <h1 v-html="title"></h1>
  <p v-html="notice"></p> <!-- want xss -->
  <p v-html="from"></p> <!-- want xss -->
</template>
